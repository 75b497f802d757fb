package shell

func (s *Shell) addMapEditor() {}
