package shell

func (s *Shell) addRules() {}
