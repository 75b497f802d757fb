#!/usr/bin/env bash
# Builds, runs, tests and installs Tilewright. See ./build.sh help.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
lint_version=v2.15.0

# Debian's names.
build_packages=(g++ pkg-config libgl1-mesa-dev xorg-dev)
run_packages=(libgl1-mesa-dri libglx-mesa0)
test_packages=(xvfb xauth xdotool)

say() { printf '%s\n' "$*" >&2; }
fail() { say "build.sh: $*"; exit 1; }

# need installs the Debian packages that are missing, or prints the line that would.
need() {
	[[ $(uname) == Linux ]] || return 0
	if ! command -v dpkg-query >/dev/null; then
		command -v g++ >/dev/null && [[ -e /usr/include/GL/gl.h && -e /usr/include/X11/Xcursor/Xcursor.h ]] && return
		fail "install a C++ compiler and the OpenGL and X11 headers; on Fedora: sudo dnf install gcc-c++ mesa-libGL-devel libX{11,cursor,randr,inerama,i,xf86vm}-devel"
	fi
	local missing=() package sudo=()
	for package in "$@"; do
		[[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || sudo=(sudo)
	say "Installing ${missing[*]}"
	{ "${sudo[@]}" apt-get update -qq || true; } >&2
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
		fail "could not install them; run: sudo apt-get install ${missing[*]}"
}

prepare() {
	command -v go >/dev/null || fail "needs Go 1.26 or later, from https://go.dev/dl"
	need "${build_packages[@]}" "$@"
	[[ -e $root/bin/tilewright ]] || say "The first build compiles Dear ImGui's bindings and takes a few minutes. Later ones take seconds."
}

build_editor() { go build -C "$root" -o bin/tilewright ./app/cmd/tilewright; }

build() {
	prepare
	build_editor
	CGO_ENABLED=0 go build -C "$root" -o bin/tilewright-headless ./app/cmd/tilewright
}

lint() {
	prepare
	cd "$root"
	local linter=$root/bin/golangci-lint-$lint_version/golangci-lint unformatted
	[[ -x $linter ]] || GOBIN=$(dirname "$linter") go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$lint_version"
	unformatted=$(gofmt -l .)
	[[ -z $unformatted ]] || fail "gofmt would change: $unformatted"
	go vet ./...
	CGO_ENABLED=0 go vet ./app/cli
	"$linter" run ./...
}

verb=${1:-build}
(($# == 0)) || shift
case $verb in
build) build ;;
run)
	prepare "${run_packages[@]}"
	build_editor
	exec "$root/bin/tilewright" "$@"
	;;
test)
	prepare "${run_packages[@]}" "${test_packages[@]}"
	go test -C "$root" -timeout 30m ./... "$@"
	;;
lint) lint ;;
bench)
	prepare "${run_packages[@]}" "${test_packages[@]}"
	go test -C "$root" -p 1 -timeout 60m -run '^$' -bench . ./... "$@"
	;;
install)
	build
	prefix=${1:-$HOME/.local}
	mkdir -p "$prefix/bin"
	install -m 755 "$root/bin/tilewright" "$root/bin/tilewright-headless" "$prefix/bin"
	say "Installed in $prefix/bin"
	;;
help | -h | --help)
	cat <<'HELP'
./build.sh                   build bin/tilewright and bin/tilewright-headless
./build.sh run [ARGS]        build, then open the editor
./build.sh test [FLAGS]      run every test; window tests start their own Xvfb
./build.sh lint              gofmt, go vet and golangci-lint
./build.sh bench [FLAGS]     run the benchmarks
./build.sh install [PREFIX]  install into PREFIX/bin (default ~/.local)
HELP
	;;
*)
	say "build.sh: no verb $verb; see ./build.sh help"
	exit 2
	;;
esac
