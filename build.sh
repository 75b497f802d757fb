#!/usr/bin/env bash
# Builds, runs, tests, installs and packages Tilewright. See ./build.sh help.
# It keeps to bash 3.2 and to the options that BSD's tools share with GNU's, for macOS.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
lint_version=v2.15.0

# Debian's names.
build_packages=(ca-certificates g++ pkg-config libgl1-mesa-dev xorg-dev libasound2-dev libstb-dev)
run_packages=(libgl1-mesa-dri libglx-mesa0)
test_packages=(git fonts-noto-core fonts-dejavu-core fonts-wqy-microhei fonts-urw-base35 xvfb xauth xdotool dpkg-dev tiled love luajit chromium x11-xkb-utils)
picture_packages=(xvfb xdotool fonts-noto-core fonts-wqy-microhei)
package_packages=(dpkg-dev zip g++-mingw-w64-x86-64-posix)
command -v npm >/dev/null || test_packages+=(npm) # The tests fetch Phaser with it.

say() { printf '%s\n' "$*" >&2; }
fail() { say "build.sh: $*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# shellcheck source=app/packaging/package.sh
source "$root/app/packaging/package.sh"

# need installs the Debian packages that are missing, or prints the line that would.
need() {
	if [[ $(uname) == Darwin ]]; then
		xcode-select -p >/dev/null 2>&1 || fail "needs Apple's compilers; run: xcode-select --install"
	fi
	[[ $(uname) == Linux ]] || return 0
	if ! has dpkg-query || ! has apt-get; then
		has g++ && [[ -e /usr/include/GL/gl.h && -e /usr/include/X11/Xcursor/Xcursor.h && -e /usr/include/alsa/asoundlib.h ]] && return
		fail "install a C++ compiler and the OpenGL, X11 and ALSA headers; on Fedora: sudo dnf install gcc-c++ alsa-lib-devel stb_vorbis-devel mesa-libGL-devel libX{11,cursor,randr,inerama,i,xf86vm}-devel"
	fi
	local missing=() package as_root=(env)
	for package in "$@"; do
		[[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	if ((EUID != 0)); then
		has sudo || fail "needs system packages; as root, run: apt-get install ${missing[*]}"
		as_root=(sudo env)
	fi
	say "Installing ${missing[*]}"
	{ "${as_root[@]}" apt-get update -qq || true; } >&2
	"${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
		fail "could not install them; run: sudo apt-get install ${missing[*]}"
}

find_go() {
	has go || PATH=$PATH:/usr/local/go/bin # Where Go's own installers put it.
	has go || fail "needs Go 1.26 or later, from https://go.dev/dl"
	# From 1.21 on, Go fetches the version that go.mod asks for.
	[[ $(cd / && go version) =~ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] < 21)) &&
		fail "needs Go 1.26 or later, from https://go.dev/dl; this is go1.${BASH_REMATCH[1]}"
	# An exported game holds the program, which must not hold the names of this machine's folders. Every verb
	# takes the same flags, so that Dear ImGui's bindings are compiled once.
	GOFLAGS=$(go env GOFLAGS)
	[[ $GOFLAGS == *-trimpath* ]] || GOFLAGS+=" -trimpath"
	export GOFLAGS CGO_ENABLED=1 CGO_CFLAGS=${CGO_CFLAGS:--O2} CGO_CXXFLAGS=${CGO_CXXFLAGS:--O2}
	system=$(go env GOOS) processor=$(go env GOARCH) exe=$(go env GOEXE)
}

# has_editor says whether cimgui-go brings a library for this machine.
has_editor() { [[ $processor == amd64 && $system =~ ^(linux|windows)$ || $system == darwin ]]; }

prepare() {
	find_go
	has_editor || fail "the editor cannot be built for $system on $processor; ./build.sh headless builds every command that opens no window"
	need "${build_packages[@]}" "$@"
	[[ -e $root/bin/tilewright$exe ]] || say "The first build compiles Dear ImGui's bindings and takes a few minutes. Later ones take seconds."
}

# compile OUT builds for the system that GOOS and GOARCH say, and with CGO_ENABLED=0 the headless program.
compile() {
	local flags='-s -w'
	[[ $(go env GOOS) != windows || $CGO_ENABLED == 0 ]] || flags+=' -extldflags=-static' # Or it needs MinGW's DLLs.
	go build -C "$root" -ldflags "$flags" -o "$1" ./app/cmd/tilewright
}

build_editor() {
	compile "bin/tilewright$exe"
	build_runtimes
}

# compile_runtime DIR builds what exported games run on, for the system that GOOS and GOARCH say.
compile_runtime() {
	local flags='-s -w' name
	name=$(go env GOOS)-$(go env GOARCH)$(go env GOEXE)
	[[ $name != windows-* ]] || flags+=' -extldflags=-static'
	go build -C "$root" -tags gameonly,nethttpomithttp2 -ldflags "$flags" -o "$1/$name" ./app/cmd/runtime
}

# compile_web_runtime DIR keeps the WebAssembly, so that an unchanged one is neither linked nor compressed again.
compile_web_runtime() {
	local module=$root/bin/web.wasm loader
	loader=$(go env GOROOT)/lib/wasm/wasm_exec.js
	mkdir -p "$1"
	GOOS=js GOARCH=wasm CGO_ENABLED=0 go build -C "$root" -tags gameonly -ldflags '-s -w' -o "$module" ./app/cmd/runtime
	if ! gzip -dc 2>/dev/null <"$1/web.wasm.gzip" | cmp -s - "$module"; then
		gzip -9n <"$module" >"$1/web.wasm.gzip.$$"
		mv "$1/web.wasm.gzip.$$" "$1/web.wasm.gzip"
	fi
	cmp -s "$loader" "$1/wasm_exec.js" || install -m 644 "$loader" "$1"
}

build_runtimes() {
	compile_runtime "$root/bin/runtimes"
	compile_web_runtime "$root/bin/runtimes"
}

build_headless() { CGO_ENABLED=0 compile "bin/tilewright-headless$exe"; }

lint() {
	prepare
	cd "$root"
	local linter=$root/bin/golangci-lint-$lint_version/golangci-lint unformatted
	[[ -x $linter ]] || GOBIN=$(dirname "$linter") go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$lint_version"
	unformatted=$("$(go env GOROOT)/bin/gofmt" -l .)
	[[ -z $unformatted ]] || fail "gofmt would change: $unformatted"
	go vet ./...
	CGO_ENABLED=0 go vet ./app/cli
	GOOS=js GOARCH=wasm CGO_ENABLED=0 go vet -tags gameonly ./app/cmd/runtime ./app/player/browser ./app/audio/vorbis ./gfx/opengl/...
	# With -trimpath, checkouts share Go's cache, where cgo's output names the files of whichever came first.
	# A flag that differs by checkout, and changes nothing else, keeps the linter on this one's.
	GOFLAGS="$GOFLAGS -gcflags=tilewright/...=-D=$(cksum <<<"$root" | cut -d' ' -f1)" "$linter" run ./...
}

# run_tests leaves out, away from Linux, the packages whose tests need an X server.
run_tests() {
	prepare "${run_packages[@]}" "${test_packages[@]}"
	build_runtimes # Tests export games with them.
	local tested=(./...) package
	if [[ $system != linux ]]; then
		say "Window tests need Linux, and are left out."
		tested=()
		for package in $(go list -C "$root" -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '!/app\/window\/xvfb/ {print $1}'); do
			tested+=("$package")
		done
	fi
	go test -C "$root" "${tested[@]}" "$@"
}

# race leaves out the window's tests, which are slow under the detector, but for those of work on other goroutines.
race() {
	prepare "${run_packages[@]}" "${test_packages[@]}"
	build_runtimes
	cd "$root"
	local package packages=()
	for package in $(go list -f '{{.ImportPath}} {{.Deps}} {{.TestImports}} {{.XTestImports}}' ./... | awk '!/go-gl\/(gl|glfw)\/|cimgui-go|app\/window/ {print $1}'); do
		packages+=("$package")
	done
	# Two tests run only without the detector: it makes four players' 10,000 steps too slow, and it empties
	# sync.Pools, which spoils a count of allocated bytes. Nor can it see into a browser.
	go test -race -timeout 40m -skip 'FourProcesses|SmallFilesThatWouldCostMuch|InABrowser' "${packages[@]}" ./ui/files
	# cimgui-go passes handles to C as pointers, which the detector's pointer checks would refuse.
	[[ $system != linux ]] || go test -race -gcflags=all=-d=checkptr=0 -timeout 20m ./app/shell -run 'Task|Panic|Cancelled|Agent|Export|SwitchingBranch'
}

verb=${1:-build}
(($# == 0)) || shift
case $verb in
build)
	prepare
	build_editor
	build_headless
	;;
headless)
	find_go
	build_headless
	compile_web_runtime "$root/bin/runtimes"
	;;
run)
	prepare "${run_packages[@]}"
	build_editor
	exec "$root/bin/tilewright$exe" "$@"
	;;
test) run_tests -timeout 30m "$@" ;;
runtimes)
	prepare
	build_runtimes
	;;
race) race ;;
notices)
	prepare
	notices >"$root/app/packaging/NOTICES.txt"
	;;
lint) lint ;;
bench) run_tests -p 1 -timeout 60m -run '^$' -bench . "$@" ;;
pictures)
	[[ $(uname) == Linux ]] || fail "the pictures are taken in Xvfb, which needs Linux"
	prepare "${run_packages[@]}" "${picture_packages[@]}"
	go test -C "$root" -tags pictures -count 1 -timeout 30m -v -run '^TestRetakePictures$' ./app/shell -args -picture="${1:-}"
	;;
install)
	prepare "${run_packages[@]}"
	build_editor
	build_headless
	install_into "${1:-$HOME/.local}"
	;;
uninstall) uninstall_from "${1:-$HOME/.local}" ;;
package)
	prepare "${package_packages[@]}"
	build_editor
	build_headless
	package_all
	;;
help | -h | --help)
	cat <<'HELP'
./build.sh                     build bin/tilewright, bin/tilewright-headless and the runtimes for exported games
./build.sh headless            build only the second, and the runtime for the web; this needs nothing but Go
./build.sh runtimes            build only the runtimes: this system's and the web's
./build.sh run [ARGS]          build, then open the editor
./build.sh test [FLAGS]        run every test; window tests start their own Xvfb
./build.sh race                run the tests that have no window, and the window's tasks, under the race detector
./build.sh lint                gofmt, go vet and golangci-lint
./build.sh notices             write app/packaging/NOTICES.txt again, after a change of libraries
./build.sh bench [FLAGS]       run the benchmarks
./build.sh pictures [NAME]     retake the manual's pictures and the README's animation, or only docs/NAME.png or .gif
./build.sh install [PREFIX]    install the programs, icon, menu entry and file types (default ~/.local)
./build.sh uninstall [PREFIX]  remove them again
./build.sh package             make the archives and the .deb in dist/
HELP
	;;
*)
	say "build.sh: no verb $verb; see ./build.sh help"
	exit 2
	;;
esac
