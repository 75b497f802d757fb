package ui

/*
#include <stdarg.h>
#include <stdio.h>

#ifdef __GLIBC__
// The prebuilt ImGui library wants this name, which glibc has only from 2.38.
__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list args;
	va_start(args, format);
	int read = vsscanf(text, format, args);
	va_end(args);
	return read;
}
#endif
*/
import "C"
