package pngchunk

import "bytes"

// WithRightCRCs lets a changed chunk past its checksum, to reach the code that reads it.
func WithRightCRCs(file []byte) []byte {
	file = bytes.Clone(file)
	rest := file[min(len(signature), len(file)):]
	for {
		c, ok := nextChunk(&rest)
		if !ok {
			return file
		}
		right := c.rightCRC()
		copy(c.storedCRC(), right[:])
	}
}
