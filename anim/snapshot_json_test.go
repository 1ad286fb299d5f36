package anim

import (
	"encoding/json"
	"hash/crc32"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

func TestASnapshotIsWrittenAsItsTagsSay(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for range 200 {
		var s Snapshot
		fields := reflect.ValueOf(&s.saved).Elem()
		for i := range fields.NumField() {
			if rng.Intn(2) == 0 {
				value, _ := quick.Value(fields.Field(i).Type(), rng)
				fields.Field(i).Set(value)
			}
		}
		want, err := json.Marshal(&snapshotJSON{s.version(), s.saved, crc32.ChecksumIEEE(s.body())})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := s.MarshalJSON(); string(got) != string(want) {
			t.Fatalf("the snapshot is written as\n%s\nwant\n%s", got, want)
		}
	}
}
