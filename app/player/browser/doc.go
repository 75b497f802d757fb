// Package browser runs an exported game in its page, as WebAssembly. The page is app/export/page.html. It downloads the
// runtime and the game's archive, and has the canvas, the loading bar and the touch controls.
package browser
