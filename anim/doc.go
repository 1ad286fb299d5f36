// Package anim decides what an animation shows, and when. It needs no display
// and nothing outside the standard library, so a game server can use it.
//
// A [Spec] describes an animation. [New] checks it and returns a [Type], which
// every entity that plays it shares; package layouts does the same from files
// and images. A [State] is one entity's playback.
//
//   - Describe one: [Looping], [Once], [Rewinding], [Reversed], [Action].
//   - Change animation: [State.Play], [State.Request], [State.Queue], [State.Switch], [State.CrossFade].
//   - Move in time: [State.Advance], [State.Seek], [State.SetSpeed], [State.Pause].
//   - See what shows: [State.Frame], [State.Pair], [State.Box], [State.Point].
//   - React: [State.Done], [State.JustFinished], [State.JustLooped], [State.JustPassed].
//   - Save and roll back: [State.Snapshot], [State.Restore], [State.Seed].
package anim
