package shell

func (s *Shell) addGriff() {}
