// Package window opens the program's one Window, with its OpenGL context. The editor, the player and the benchmarks share it.
package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/packaging"
	"tilewright/app/window/alert"
	"tilewright/gfx/opengl"
)

// GLFW must stay on the thread that the program started on.
func init() { runtime.LockOSThread() }

// Window is a GLFW window and the device that draws in it.
type Window struct {
	*glfw.Window
	Device    *opengl.Device
	frameTime time.Duration
	// onLinux4K says that a scale of 1 is too small. X11 reports that on any screen whose desktop has set no scale.
	onLinux4K bool
	// windowed is where the window was before it filled the screen.
	windowed image.Rectangle
}

// Options say what kind of window to open.
type Options struct {
	Title string
	// Size is in pixels. With none, the window takes most of the screen.
	Size    image.Point
	NoVSync bool
}

// Open opens the window. Call it on the main goroutine.
func Open(options Options) (w *Window, err error) {
	defer func() {
		// GLFW only logs a missing display, and then panics on the next call.
		if failure := recover(); failure != nil {
			cause, ours := failure.(*glfw.Error)
			if !ours {
				panic(failure)
			}
			err = noDisplay()
			if cause.Code == glfw.FormatUnavailable {
				err = noOpenGL(cause)
			}
		}
	}()
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False) // Paths on the command line start from the user's folder.
	if err = glfw.Init(); err != nil {
		return nil, fmt.Errorf("tilewright: cannot open a window: %w", err)
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1, glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.DepthBits: 0, glfw.StencilBits: 0, // Software drivers are much faster without.
	} {
		glfw.WindowHint(hint, value)
	}
	glfw.WindowHintString(glfw.X11ClassName, "Tilewright")
	size := options.Size
	if size == (image.Point{}) {
		size = defaultSize()
	}
	opened, err := glfw.CreateWindow(size.X, size.Y, options.Title, nil, nil)
	if opened == nil { // GLFW only logs some failures, and returns no error.
		glfw.Terminate()
		return nil, noOpenGL(cmp.Or(err, errors.New("no context could be made")))
	}
	opened.SetIcon(packaging.Icons())
	alert.LeaveConsole()
	if pixels, _ := opened.GetFramebufferSize(); options.Size.X > 0 && runtime.GOOS == "darwin" { // There, sizes are in points.
		if points, _ := opened.GetSize(); pixels > points {
			opened.SetSize(size.X*points/pixels, size.Y*points/pixels)
		}
	}
	opened.MakeContextCurrent()
	glfw.SwapInterval(1)
	if options.NoVSync {
		glfw.SwapInterval(0)
	}
	device, err := opengl.New()
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("tilewright: %w", err)
	}
	rate := 60
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			rate = max(rate, mode.RefreshRate)
		}
	}
	return &Window{Window: opened, Device: device, frameTime: time.Second / time.Duration(rate), onLinux4K: runtime.GOOS == "linux" && screenIs4K()}, nil
}

func screenIs4K() bool {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return false
	}
	mode := monitor.GetVideoMode()
	return mode != nil && min(mode.Width, mode.Height) >= 2160
}

func noDisplay() error {
	if display := os.Getenv("DISPLAY"); display != "" {
		return fmt.Errorf("tilewright: no display answers at DISPLAY=%s; run it on a desktop, or use tilewright-headless for commands that need no window", display)
	}
	if os.Getenv("WAYLAND_DISPLAY") != "" {
		return errors.New("tilewright: there is no display for X11 programs; install XWayland, or turn it on in the desktop's settings")
	}
	return errors.New("tilewright: there is no display to open a window on; run it on a desktop, or use tilewright-headless for commands that need no window")
}

func noOpenGL(cause error) error {
	advice := "update the graphics driver"
	switch runtime.GOOS {
	case "linux":
		advice += ", or install Mesa and set LIBGL_ALWAYS_SOFTWARE=1"
	case "darwin":
		advice = "run it on a Mac's own screen, with the system up to date"
	}
	return fmt.Errorf("tilewright: needs OpenGL 4.1, which this display lacks; %s (%s)", advice, strings.Join(strings.Fields(cause.Error()), " "))
}

func defaultSize() image.Point {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if _, _, width, height := monitor.GetWorkarea(); width > 0 && height > 0 {
			return image.Pt(max(width*9/10, min(width, 1280)), max(height*9/10, min(height, 720)))
		}
	}
	return image.Pt(1280, 720)
}

// Pixels is the size of the framebuffer. On a Retina screen it is larger than the window's size in points.
func (w *Window) Pixels() image.Point { return image.Pt(w.GetFramebufferSize()) }

// ToggleFullScreen fills the screen that the window's middle is on, or puts the window back.
func (w *Window) ToggleFullScreen() {
	if w.GetMonitor() != nil {
		w.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
		return
	}
	w.windowed = image.Rectangle{Max: image.Pt(w.GetSize())}.Add(image.Pt(w.GetPos()))
	middle, chosen := w.windowed.Min.Add(w.windowed.Size().Div(2)), glfw.GetPrimaryMonitor()
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil && middle.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			chosen = monitor
		}
	}
	if chosen != nil {
		mode := chosen.GetVideoMode() // Asking for the screen's present mode keeps it from flickering.
		w.SetMonitor(chosen, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// Close closes the window.
func (w *Window) Close() { glfw.Terminate() }

// PointerPixels is the mouse's position in the framebuffer's pixels.
func (w *Window) PointerPixels() (x, y float64) {
	x, y = w.GetCursorPos()
	points, _ := w.GetSize()
	ratio := float64(w.Pixels().X) / float64(max(points, 1))
	return x * ratio, y * ratio
}

// Scale is the factor by which to enlarge the user interface: the screen's own setting, unless TILEWRIGHT_SCALE gives
// another.
func (w *Window) Scale() float32 {
	if chosen, err := strconv.ParseFloat(os.Getenv("TILEWRIGHT_SCALE"), 32); err == nil && chosen >= .5 && chosen <= 4 {
		return float32(chosen)
	}
	scale, _ := w.GetContentScale()
	if scale == 1 && w.onLinux4K {
		return 2
	}
	return max(float32(math.Round(float64(scale)*4))/4, 1)
}

// Pace sleeps for the rest of a frame that began at the given time. It limits the frame rate where the driver has no vsync.
func (w *Window) Pace(began time.Time) {
	time.Sleep(w.frameTime*15/16 - time.Since(began)) // A little short, so that vsync is never missed.
}
