package network

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"tilewright/app/script"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
)

const sceneVariable = "TILEWRIGHT_TEST_PLAYER"

// TestMain makes the test program a headless player when it is given a scene.
func TestMain(m *testing.M) {
	path := os.Getenv(sceneVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	ed := wt.Must(editor.New("."))
	ed.Args, ed.Log.Echo = os.Args[1:], func(line play.LogLine) { fmt.Println(line.Text) }
	session := script.NewSession(ed, "Player")
	session.Budget = script.Budget{}
	err := ed.Open(field.Path(path))
	if err == nil {
		err = session.RunFile(context.Background(), "testdata/player.star")
	}
	if err != nil {
		fmt.Println("failed:", err)
		os.Exit(1)
	}
}

// printedLine is a line that a process printed. An empty one is its end.
type printedLine struct {
	by   int
	text string
}

type outcome struct {
	steps, players, first, rollbacks int
	hash                             string
	samePlayer, agreed, built        bool
}

// Its long delay lets steps run far faster than real time, so few are guessed wrong. TestASlowLink… has those.
func TestFourProcessesAgreeThroughABadNetwork(t *testing.T) {
	for _, example := range []string{"factory", "base"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			playFour(t, example)
		})
	}
}

func playFour(t *testing.T, example string) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	lines, started := make(chan printedLine, 1000), 0
	start := func(args ...string) {
		by := started
		started++
		process := exec.CommandContext(ctx, wt.Must(os.Executable()), append([]string{fmt.Sprint(by + 1)}, args...)...)
		process.Env, process.Stderr = append(os.Environ(), sceneVariable+"="+writeExample(t, example), "GOGC=400"), os.Stderr
		output := bufio.NewScanner(wt.Must(process.StdoutPipe()))
		wt.OK(t, process.Start())
		go func() {
			for output.Scan() {
				lines <- printedLine{by, output.Text()}
			}
			_ = process.Wait()
			lines <- printedLine{by: by}
		}()
	}

	// The first guest has a proxy to itself, so that one cut takes it alone and another takes the rest.
	var proxies [2]*proxy
	var code string
	var outcomes [4]outcome
	var joins [4]int
	start()
	for ended := 0; ended < started; {
		line := <-lines
		words := append(strings.Fields(line.text), "")
		if words[0] != "step" && words[0] != "" {
			t.Logf("process %d: %s", line.by+1, line.text)
		}
		switch {
		case line.text == "":
			ended++
		case words[0] == "failed:":
			t.FailNow()
		case words[0] == "at":
			for i := range proxies {
				proxies[i], code = newProxy(t, words[1], 100*time.Millisecond, 30*time.Millisecond), words[2]
				start(proxies[i].address(), code)
			}
		case line.text == "step 2000":
			start(proxies[1].address(), code)
		case line.text == "step 4000":
			proxies[0].cut()
		case line.text == "step 6000":
			proxies[1].cut()
		case words[0] == "Joined":
			joins[line.by]++
		case words[0] == "done":
			o := &outcomes[line.by]
			wt.Must(fmt.Sscan(line.text[len("done"):], &o.steps, &o.hash, &o.players, &o.first, &o.rollbacks, &o.samePlayer, &o.agreed, &o.built))
		}
	}
	for i, o := range outcomes {
		if o.steps != 10_000 || o.hash != outcomes[0].hash || o.players != 4 || !o.samePlayer || !o.agreed || !o.built || i > 0 && joins[i] < 2 {
			t.Errorf("process %d joined %d times and came to %+v; the host's hash is %s", i+1, joins[i], o, outcomes[0].hash)
		}
	}
	if outcomes[3].first < 1000 {
		t.Errorf("the late player began at step %d", outcomes[3].first)
	}
}
