// Package systems advances and draws the animations in a donburi world.
//
// Register [AnimationSystem.UpdateECS] and [RenderSystem.DrawECS] with donburi's
// ecs package, or call Update and Draw from the game's own lists. A system may
// serve any number of worlds, from one goroutine at a time. Worlds that each
// have their own AnimationSystem may be updated on several goroutines at once.
//
//   - React to playback: [Finished], [Looped], [Marked].
//   - Camera, sorting, filtering, shaders: [RenderOptions], [Effect].
//   - Use the game's own positions: [LocateBy].
//   - Hit boxes and attachment points in world space: [Locator.Box], [Locator.Point].
//   - Draw from the game's own loop: [RenderSystem.DrawItems], [Image].
//   - Draw the game's own things among the sprites: [Drawing].
package systems
