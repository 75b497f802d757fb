package shell

func (s *Shell) addNetwork() {}
