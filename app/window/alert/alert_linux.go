package alert

/*
#cgo LDFLAGS: -lX11
#include <stdlib.h>
#include <string.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>

// show_picture shows pixels in a window, until it is closed, Enter, Space or Esc is pressed, or it is clicked below a row.
static void show_picture(const char *title, char *pixels, int width, int height, int button_top) {
	Display *display = XOpenDisplay(NULL);
	if (!display) return;
	int screen = DefaultScreen(display), depth = DefaultDepth(display, screen);
	XSizeHints size = {.flags = PPosition | PMinSize | PMaxSize, .min_width = width, .max_width = width, .min_height = height, .max_height = height};
	Window window = XCreateSimpleWindow(display, RootWindow(display, screen),
		(DisplayWidth(display, screen) - width) / 2, (DisplayHeight(display, screen) - height) / 2, width, height, 0, 0, 0);
	XSetWMNormalHints(display, window, &size);
	XStoreName(display, window, title);
	XChangeProperty(display, window, XInternAtom(display, "_NET_WM_NAME", False), XInternAtom(display, "UTF8_STRING", False), 8,
		PropModeReplace, (const unsigned char *)title, strlen(title));
	Atom close = XInternAtom(display, "WM_DELETE_WINDOW", False);
	XSetWMProtocols(display, window, &close, 1);
	XSelectInput(display, window, ExposureMask | KeyPressMask | ButtonPressMask);
	XMapRaised(display, window);
	XImage *image = XCreateImage(display, DefaultVisual(display, screen), depth, ZPixmap, 0, pixels, width, height, 32, 4 * width);
	for (XEvent event; image;) {
		XNextEvent(display, &event);
		KeySym key = event.type == KeyPress ? XLookupKeysym(&event.xkey, 0) : NoSymbol;
		if (event.type == Expose) XPutImage(display, window, DefaultGC(display, screen), image, 0, 0, 0, 0, width, height);
		if (event.type == ClientMessage || (event.type == ButtonPress && event.xbutton.y >= button_top) ||
			key == XK_Return || key == XK_Escape || key == XK_space) break;
	}
	XFree(image);
	XCloseDisplay(display);
}
*/
import "C"

import (
	"image"
	"unsafe"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/stage/text"
)

// show draws the dialog itself, since X11 has none and a desktop's toolkit may be missing.
func show(title, message string) {
	picture, buttonTop := draw(title, message)
	name := C.CString(title)
	defer C.free(unsafe.Pointer(name))
	C.show_picture(name, (*C.char)(unsafe.Pointer(&picture.Pix[0])), C.int(picture.Size.X), C.int(picture.Size.Y), C.int(buttonTop))
}

func draw(title, message string) (dialog *art.Picture, buttonTop int) {
	const width, margin, buttonWidth, buttonHeight = 600, 24, 96, 32
	label := func(words string, size float64, width int) *art.Picture {
		return text.Style{Text: words, Size: size, Color: field.White, Width: width}.Label()
	}
	heading, body := label(title, 19, width-2*margin), label(message, 15, width-2*margin)
	buttonTop = heading.Size.Y + body.Size.Y + 5*margin/2
	dialog = art.NewPicture(image.Pt(width, buttonTop+buttonHeight+margin))
	dialog.Fill(0xFF22252B)
	button := image.Rect(width-margin-buttonWidth, buttonTop, width-margin, buttonTop+buttonHeight)
	dialog.Part(button).Fill(0xFF3B78E0)
	lay := func(top *art.Picture, at image.Point) {
		for y := range top.Size.Y {
			under := dialog.Row(at.Y + y)[at.X:]
			for x, pixel := range top.Row(y) {
				under[x] = art.Over(pixel, under[x])
			}
		}
	}
	ok := label("OK", 15, 0)
	lay(heading, image.Pt(margin, margin))
	lay(body, image.Pt(margin, heading.Size.Y+3*margin/2))
	lay(ok, button.Min.Add(button.Size().Sub(ok.Size).Div(2)))
	return dialog, buttonTop
}

// LeaveConsole has nothing to do: only Windows opens one.
func LeaveConsole() {}
