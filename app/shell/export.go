package shell

func (s *Shell) addExport() {}
