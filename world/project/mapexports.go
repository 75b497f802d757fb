package project

// MapExport is a file that a scene is exported to whenever it is saved. Both paths are relative to the project's folder.
type MapExport struct {
	Scene string `json:"scene"`
	To    string `json:"to"`
	// EmbedTilesets copies the tilesets that have files of their own into a Lua export.
	EmbedTilesets bool `json:"embedTilesets,omitzero"`
}
