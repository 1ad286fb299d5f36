package main

import (
	"regexp"
	"syscall/js"
)

var functionKey = regexp.MustCompile(`^F\d+$`)

// In a browser, two kinds of event need handling before they reach Ebitengine's canvas.
func init() {
	// Ebitengine keeps every key from the browser, even F5 and Ctrl+R.
	intercept("keydown", func(event js.Value) {
		shortcut := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("altKey").Truthy()
		if shortcut || functionKey.MatchString(event.Get("key").String()) {
			event.Call("stopPropagation")
		}
	})
	// It does not listen for a cancelled touch, which would stay down for ever.
	intercept("touchcancel", func(event js.Value) {
		end := js.Global().Get("Event").New("touchend")
		end.Set("targetTouches", event.Get("targetTouches"))
		event.Get("target").Call("dispatchEvent", end)
	})
}

func intercept(kind string, handle func(event js.Value)) {
	const beforeTheTarget = true
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	js.Global().Call("addEventListener", kind, listener, beforeTheTarget)
}
