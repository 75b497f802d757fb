package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/panics"
)

const (
	socketExtension = ".sock"
	// maxSocketPath is macOS's limit on the length of a socket's path, which is a little under Linux's.
	maxSocketPath = 103
)

// socketFolders lists the folders where editors listen, best first. The cache folder comes first because an agent's
// client often starts the server with HOME set but no XDG_RUNTIME_DIR.
func socketFolders() (folders []string) {
	if cache, err := os.UserCacheDir(); err == nil {
		folders = append(folders, filepath.Join(cache, "tilewright", "agents"))
	}
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(runtime) {
		folders = append(folders, filepath.Join(runtime, "tilewright"))
	}
	return folders
}

func checkPrivate(folder string) error {
	info, err := os.Lstat(folder)
	if err == nil && (!info.IsDir() || !isPrivate(info)) {
		err = errors.New("must be a folder that is yours and that only you can open (mode 700)")
	}
	return disk.WithPath(folder, err)
}

func listenIn(folder string) (net.Listener, error) {
	// The name is the time, so that dial can sort sockets by age.
	path := filepath.Join(folder, fmt.Sprintf("%016x%s", time.Now().UnixNano(), socketExtension))
	if len(path) > maxSocketPath {
		return nil, disk.WithPath(folder, fmt.Errorf("too long a path for a socket, which may have %d bytes", maxSocketPath))
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, disk.WithPath(folder, err)
	}
	if err := checkPrivate(folder); err != nil {
		return nil, err
	}
	return net.Listen("unix", path)
}

// Listen lets agents attach to an open editor, until the result is closed. run must wake the window and call a
// function on the editor's thread, between frames. It may return before that call.
func Listen(ed *editor.Editor, run func(func())) (io.Closer, error) {
	failures := []error{errors.New("agents cannot attach: no folder for the socket")}
	for _, folder := range socketFolders() {
		listener, err := listenIn(folder)
		if err == nil {
			go accept(listener, ed, run)
			return listener, nil
		}
		failures = append(failures, err)
	}
	return nil, errors.Join(failures...)
}

// accept serves each agent that connects, until the listener is closed.
func accept(listener net.Listener, ed *editor.Editor, run func(func())) {
	open, closeAll := context.WithCancel(context.Background())
	defer closeAll()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(time.Second) // The process may have run out of file descriptors for now.
			continue
		}
		go func() {
			hangUp := func() { _ = conn.Close() }
			defer hangUp()
			defer context.AfterFunc(open, hangUp)()
			err := panics.Catch(func() error {
				return newServer(&client{editor: ed, onEditorThread: run, attached: true}).Run(open, &mcp.IOTransport{Reader: conn, Writer: conn, MaxLineLength: maxMessageBytes})
			})
			// Only a panic is logged here. The agent reports other errors of the connection.
			if _, panicked := err.(*panics.Error); panicked {
				run(func() { ed.Log.Report(err) })
			}
		}()
	}
}

// dial connects to the running editor that was opened last. It removes the sockets of newer editors that have crashed.
func dial() (*net.UnixConn, error) {
	var paths []string
	failure := errors.New("no editor is open; start tilewright first, or leave out --attach")
	for _, folder := range socketFolders() {
		if err := checkPrivate(folder); err != nil {
			if !errors.Is(err, os.ErrNotExist) {
				failure = err
			}
			continue
		}
		entries, _ := os.ReadDir(folder) // A folder that cannot be read counts as empty.
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), socketExtension) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(filepath.Base(b), filepath.Base(a)) })
	for _, path := range paths {
		conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: path, Net: "unix"})
		if err == nil {
			return conn, nil
		}
		if errors.Is(err, syscall.ECONNREFUSED) {
			_ = os.Remove(path)
		}
	}
	return nil, failure
}

// Attach joins an agent's streams to the editor that was opened last, until either side ends.
func Attach(in io.Reader, out io.Writer) error {
	conn, err := dial()
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	agentDone := make(chan struct{})
	go func() {
		_, _ = io.Copy(conn, in) // If the editor has gone, reading says so.
		close(agentDone)
		_ = conn.CloseWrite()
	}()
	_, _ = io.Copy(out, conn)
	select {
	case <-agentDone:
		return nil
	default:
		return errors.New("the editor was closed")
	}
}
