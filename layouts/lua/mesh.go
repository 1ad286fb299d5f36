package lua

import (
	"fmt"
	"image/color"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts/lua/internal/stroke"
)

// The limits on the meshes of one program, or one folder of them. A table that
// several meshes share counts each time.
const (
	maxVertices   = 4_000_000 // and as many indexes in segments
	maxCoordinate = 1e9
)

// A mesh is chains of lines, seen straight down z. Lengths are in units, with y down.
type mesh struct {
	vertices []stroke.Vertex
	chains   [][]int32 // indexes of vertices; each has at least two

	low, high stroke.Point // the corners of the box around the chains
	length    float64      // of all the chains
	segments  int
}

// A meshReader checks and copies meshes, and counts them towards the limits.
type meshReader struct{ vertices, indexes int }

// readAll reads the global "meshes". Errors count meshes and vertices from 0, as PewPew does.
func (r *meshReader) readAll(value lua.LValue) ([]mesh, error) {
	list, ok := value.(*lua.LTable)
	if !ok {
		return nil, fmt.Errorf(`the global "meshes" is %s; a mesh program must make it a list`, meshValueText(value))
	}
	if err := source.CheckFrameCount(list.Len()); err != nil {
		return nil, source.In(`"meshes"`, err)
	}
	meshes := make([]mesh, list.Len())
	for i := range meshes {
		if err := r.read(&meshes[i], list.RawGetInt(i+1)); err != nil {
			return nil, fmt.Errorf("mesh %d: %w", i, err)
		}
	}
	return meshes, nil
}

func (r *meshReader) read(m *mesh, value lua.LValue) error {
	table, ok := value.(*lua.LTable)
	if !ok {
		return fmt.Errorf("it is %s; it must be a table with vertexes and segments", meshValueText(value))
	}
	if err := r.readVertices(m, table.RawGetString("vertexes")); err != nil {
		return err
	}
	if err := readColours(m, table.RawGetString("colors")); err != nil {
		return err
	}
	if err := r.readChains(m, table.RawGetString("segments")); err != nil {
		return err
	}
	m.measure()
	return nil
}

func (r *meshReader) readVertices(m *mesh, value lua.LValue) error {
	list, err := asList("vertexes", value)
	if err != nil {
		return err
	}
	if err := countTowardsLimit(&r.vertices, list.Len(), "vertices"); err != nil {
		return err
	}
	m.vertices = make([]stroke.Vertex, list.Len())
	for i := range m.vertices {
		vertex, ok := list.RawGetInt(i + 1).(*lua.LTable)
		if !ok {
			return fmt.Errorf("vertex %d is %s; it must be {x, y} or {x, y, z}", i, meshValueText(list.RawGetInt(i+1)))
		}
		var place [3]float64
		for axis, name := range "xyz" {
			given := vertex.RawGetInt(axis + 1)
			if name == 'z' && given == lua.LNil {
				break
			}
			place[axis], ok = meshNumber(given)
			if !ok || math.IsNaN(place[axis]) || math.Abs(place[axis]) > maxCoordinate {
				return fmt.Errorf("vertex %d: %c is %s; it must be a number within ±%.0f", i, name, meshValueText(given), maxCoordinate)
			}
		}
		m.vertices[i].Point = stroke.Point{X: place[0], Y: -place[1]}
		m.vertices[i].Colour = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	}
	return nil
}

// readColours reads a colour for each vertex, or one number for them all.
func readColours(m *mesh, value lua.LValue) error {
	list, isList := value.(*lua.LTable)
	if value == lua.LNil || isList && list.Len() == 0 {
		return nil // programs leave it empty for meshes that the game tints
	}
	if isList && list.Len() < len(m.vertices) {
		return fmt.Errorf("there are %d colors for %d vertexes; each needs one", list.Len(), len(m.vertices))
	}
	for i := range m.vertices {
		given := value
		if isList {
			given = list.RawGetInt(i + 1)
		}
		number, ok := meshNumber(given)
		if !ok || math.IsNaN(number) || math.Abs(number) > 1<<53 {
			return fmt.Errorf("color %d is %s; it must be a number, as 0xRRGGBBAA", i, meshValueText(given))
		}
		bits := int64(number) // of which the low 32 count
		m.vertices[i].Colour = color.NRGBA{R: uint8(bits >> 24), G: uint8(bits >> 16), B: uint8(bits >> 8), A: uint8(bits)}
	}
	return nil
}

func (r *meshReader) readChains(m *mesh, value lua.LValue) error {
	list, err := asList("segments", value)
	if err != nil {
		return err
	}
	for i := range list.Len() {
		indexes, ok := list.RawGetInt(i + 1).(*lua.LTable)
		if !ok {
			return fmt.Errorf("segment %d is %s; it must be a list of indexes", i, meshValueText(list.RawGetInt(i+1)))
		}
		if err := countTowardsLimit(&r.indexes, max(indexes.Len(), 1), "indexes in segments"); err != nil {
			return err
		}
		chain := make([]int32, indexes.Len())
		for j := range chain {
			given := indexes.RawGetInt(j + 1)
			index, ok := meshNumber(given)
			if !ok || index != math.Floor(index) || index < 0 || index >= float64(len(m.vertices)) {
				return fmt.Errorf("segment %d has the index %s, but there are %d vertexes, which count from 0", i, meshValueText(given), len(m.vertices))
			}
			chain[j] = int32(index)
		}
		if len(chain) > 1 {
			m.chains = append(m.chains, chain)
		}
	}
	return nil
}

func (m *mesh) measure() {
	if len(m.chains) == 0 {
		return
	}
	m.low = m.vertices[m.chains[0][0]].Point
	m.high = m.low
	for _, chain := range m.chains {
		m.segments += len(chain) - 1
		before := m.vertices[chain[0]]
		for _, index := range chain {
			v := m.vertices[index]
			m.low = stroke.Point{X: min(m.low.X, v.X), Y: min(m.low.Y, v.Y)}
			m.high = stroke.Point{X: max(m.high.X, v.X), Y: max(m.high.Y, v.Y)}
			m.length += math.Hypot(v.X-before.X, v.Y-before.Y)
			before = v
		}
	}
}

func countTowardsLimit(total *int, more int, what string) error {
	*total += more
	if *total > maxVertices {
		return fmt.Errorf("the meshes so far have %d %s; the limit is %d", *total, what, maxVertices)
	}
	return nil
}

func asList(name string, value lua.LValue) (*lua.LTable, error) {
	list, ok := value.(*lua.LTable)
	if !ok {
		return nil, fmt.Errorf("%s is %s; it must be a list", name, meshValueText(value))
	}
	return list, nil
}

func meshNumber(value lua.LValue) (float64, bool) {
	number, ok := value.(lua.LNumber)
	return float64(number), ok
}

// meshValueText words a value for an error: a number or nil as itself, and anything else by its type.
func meshValueText(value lua.LValue) string {
	if value.Type() == lua.LTNumber || value == lua.LNil {
		return value.String()
	}
	return "a " + value.Type().String()
}
