package pages

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/internal/art"
)

// A Page is a texture that holds the frames of many types, so that they draw
// together. Its sides are powers of two, as Ebitengine rounds them up to those.
type Page struct {
	// Texture is nil once the page is freed.
	Texture *ebiten.Image

	// Borderless says that one frame fills the page, so a read outside it must be checked for.
	Borderless bool

	size    image.Point // the texture's, once that has caught up
	skyline skyline
	tiles   map[*tile]bool

	usedPixels, livePixels int64
	unsentWrites           int
}

// BlankSide is the size of a clear square in each page's corner.
const BlankSide = 4

// Blank returns the x and y of a place where the page reads as clear, as do its neighbours.
func (p *Page) Blank() float32 {
	if p.Borderless {
		return -BlankSide
	}
	return BlankSide/2 + 0.5
}

func newPage(size image.Point) *Page {
	p := &Page{size: size, skyline: newSkyline(), tiles: map[*tile]bool{}}
	p.skyline.fill(image.Rect(0, 0, BlankSide, BlankSide))
	return p
}

// NewScratch returns a page that its caller draws on and frees. It must leave the blank clear.
func NewScratch(size image.Point) *Page { return &Page{Texture: newTexture(size), size: size} }

func newTexture(size image.Point) *ebiten.Image {
	// A page is an atlas already, and Ebitengine need not put it in its own.
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Size returns the page's size.
func (p *Page) Size() image.Point { return p.size }

// Free gives back the page's memory at once.
func (p *Page) Free() {
	if p.Texture != nil {
		p.Texture.Deallocate()
		p.Texture = nil
	}
}

func (p *Page) add(t *tile, corner image.Point) {
	t.page = p
	t.corner = corner
	p.skyline.fill(t.area())
	p.tiles[t] = true
	p.usedPixels += art.Area(t.size)
	p.livePixels += art.Area(t.size)
}

func (p *Page) remove(t *tile) {
	delete(p.tiles, t)
	p.livePixels -= art.Area(t.size)
}

// catchUp makes the texture as large as the page has grown. The GPU does the copying.
func (p *Page) catchUp() {
	old := p.Texture
	if old != nil && old.Bounds().Size() == p.size {
		return
	}
	p.Texture = newTexture(p.size)
	if old != nil {
		p.copyFrom(old, old.Bounds(), image.Point{})
		old.Deallocate()
		p.unsentWrites = 0
	}
}

func (p *Page) copyFrom(texture *ebiten.Image, area image.Rectangle, corner image.Point) {
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(float64(corner.X), float64(corner.Y))
	part := texture.RecyclableSubImage(area)
	p.Texture.DrawImage(part, &options)
	part.Recycle()
}

// write fills an area with pixels.
func (p *Page) write(area image.Rectangle, pixels []byte) {
	p.catchUp()
	part := p.Texture.RecyclableSubImage(area)
	part.WritePixels(pixels)
	part.Recycle()

	// Ebitengine compares each write with all those that it has not sent yet.
	const mostUnsentWrites = 128
	p.unsentWrites++
	if p.unsentWrites == mostUnsentWrites {
		p.send()
	}
}

// sink is drawn on to make Ebitengine send what it has put off.
var sink *ebiten.Image

// Sink returns an image to draw on for that purpose. The caller holds the lock.
func Sink() *ebiten.Image {
	if sink == nil {
		sink = newTexture(image.Pt(1, 1))
	}
	return sink
}

// send queues the page's writes, which otherwise wait for the first draw from it.
func (p *Page) send() {
	if p.unsentWrites > 0 {
		Sink().DrawImage(p.Texture, nil)
		p.unsentWrites = 0
	}
}
