package shell

import (
	"context"
	"path/filepath"

	"tilewright/app/profiling"
	"tilewright/gfx/profile"
	"tilewright/ui/keymap"
	"tilewright/ui/profiler"
	"tilewright/world/field"
)

func (s *Shell) addProfiling() {
	p, recording := s.profiler, &profiling.Current
	step := func(name, help, chord string, by int) keymap.Action {
		return keymap.Action{Name: name, Help: help, Keys: []string{chord}, Repeats: true, Run: func() error {
			p.StepBatch(by)
			return s.showPanel("Profiler")
		}}
	}
	save := func(name, help, extension string) keymap.Action {
		return keymap.Action{Name: name, Help: help, Enabled: recording.Exists, Run: keymap.Do(func() {
			recording.Stop()
			s.SaveAs("Save Profile", filepath.Join(s.workingDir(), "profile"+extension), []string{extension}, func(path field.Path) {
				if s.Report(s.Editor.CheckOutput(string(path))) {
					return
				}
				s.runTaskThen("Saving the profile", func(ctx context.Context) error { return recording.Save(ctx, path) }, func() {
					s.Editor.Log.Print("Saved " + filepath.Base(string(path)))
				})
			})
		})}
	}
	s.Actions.Add("Profiler",
		keymap.Switch(profiler.ContinuousAction, "Redraws all the time. Normally the editor redraws only when something changes.", func() *bool { return &p.Continuous }),
		keymap.Switch(profiler.BypassAction, "Draws each tile separately, to show how much time caching saves. Above a million tiles, it redraws every cached page instead.", func() *bool { return &p.Bypass }),
		keymap.Switch(profiler.OverdrawAction, "Colors each pixel by how many times it is drawn.", func() *bool { return &p.Overdraw }, "F3"),
		keymap.Switch(profiler.ChunksAction, "Outlines the layer's stored chunks in yellow and its cached pages in green. Whatever is redrawn flashes red.", func() *bool { return &p.Chunks }, "Shift+F3"),
		step(profiler.NextAction, "Shows the frame up to the next draw call, and highlights what that call drew.", "F10", 1),
		step(profiler.PreviousAction, "Shows the frame up to the previous draw call.", "Shift+F10", -1),
		keymap.Action{Name: profiler.RecordAction, Help: "Starts or stops recording how long frames and game steps take, and what the CPU does.", Keys: []string{"Ctrl+F3"}, Checked: recording.On, Run: func() error {
			if !recording.On() {
				return recording.Start()
			}
			recording.Stop()
			return nil
		}},
		save(profiler.TraceAction, "Writes the recording for Perfetto or chrome://tracing.", ".trace"+profile.TraceExtension), // With the plain extension, the dialog would offer to replace scenes.
		save(profiler.PprofAction, "Writes the recording's CPU samples for go tool pprof.", profile.PprofExtension),
	)
	s.addToMenu("View", func() {
		menu("Profile", func() {
			s.ActionItems(profiler.OverdrawAction, profiler.ChunksAction, profiler.NextAction, profiler.PreviousAction, "",
				profiler.ContinuousAction, profiler.BypassAction, "", profiler.RecordAction, profiler.TraceAction, profiler.PprofAction)
		})
	})
}
