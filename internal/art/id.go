package art

import (
	"runtime"
	"sync"
)

// An ID lets another package keep something about a clip in a slice, which is
// quicker than a map, without changing the clip or keeping it alive.
type ID struct {
	Index      uint32 // small; it goes to another clip once this one is collected
	Generation uint32 // counts the clips that have had this index, from 1
}

var ids struct {
	sync.Mutex
	free    []ID
	indexes uint32
}

func (c *Clip) takeID() {
	ids.Lock()
	defer ids.Unlock()
	if last := len(ids.free) - 1; last >= 0 {
		c.ID = ids.free[last]
		ids.free = ids.free[:last]
	} else {
		c.ID = ID{Index: ids.indexes}
		ids.indexes++
	}
	c.ID.Generation++
	runtime.AddCleanup(c, freeID, c.ID)
}

func freeID(id ID) {
	ids.Lock()
	defer ids.Unlock()
	ids.free = append(ids.free, id)
}
