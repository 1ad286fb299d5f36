//go:build !js

package bench

import (
	"os"
	"testing"

	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }
