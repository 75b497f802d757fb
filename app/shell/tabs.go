package shell

func (s *Shell) addTabs() {}
