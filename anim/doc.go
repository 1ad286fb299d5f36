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
//   - List a timeline: [Type.Pictures], [Type.Pairs], [Type.Actions], [Type.Markers].
//
// # Glossary
//
//   - A frame is a stored image. Frames count from 0 within a variation.
//   - A picture is one showing of a frame. The loop 0 1 2 1 has three frames and four pictures.
//   - A step is what a program moves by: one picture, or two with [Spec.FramesPerTick].
//     It has nothing to do with the game's ticks.
//   - A pass is one go over a loop's frames.
//   - A cycle is what an endless program repeats.
//   - A spare is a frame stored after a step's own, which an entity can show in their place.
//   - A variation is another set of frames with the same timing.
//   - A type is one checked animation: frames, a program, markers and shapes.
//   - A clip is a type, seen as one of those that a file holds.
package anim
