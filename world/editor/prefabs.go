package editor

// SavePrefabs writes the prefabs that changes were applied to.
func (ed *Editor) SavePrefabs() error { return ed.Scene.SavePrefabs() }
