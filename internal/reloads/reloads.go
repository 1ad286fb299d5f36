// Package reloads counts hot reloads, so that a system can notice one with a
// single comparison a tick.
package reloads

import "sync/atomic"

var count atomic.Uint64

// Note records that a type has been replaced.
func Note() { count.Add(1) }

// Count returns the number of types replaced so far.
func Count() uint64 { return count.Load() }
