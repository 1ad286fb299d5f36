package archetype

// Len returns the number of worlds that are remembered.
func (p *PerWorld[T]) Len() int { return len(p.records) }
