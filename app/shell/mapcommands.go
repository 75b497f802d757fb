package shell

func (s *Shell) addMapCommands() {}
