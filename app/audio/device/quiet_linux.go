package device

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore_message(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void silence_alsa(void) { snd_lib_error_set_handler(ignore_message); }
*/
import "C"

// silenceDriverMessages keeps ALSA from printing several lines for each device that it cannot open.
func silenceDriverMessages() { C.silence_alsa() }
