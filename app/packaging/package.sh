# Installing and packaging, for build.sh, which sets the variables that are not set here.
# shellcheck shell=bash disable=SC2154

headless_targets=(linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64)
mingw=x86_64-w64-mingw32
# The Ogg decoder is built in if the compiler finds it, in one of the places that app/audio/vorbis tries.
vorbis_header=
for header in {/usr/include,/usr/local/include,"${CPATH:-/usr/include}"}/stb/stb_vorbis.{c,h}; do
	[[ ! -e $header ]] || vorbis_header=$header
done

# notice TITLE FILE
notice() {
	printf '\n\n======== %s ========\n\n' "$1"
	cat "$2"
}

# notices prints the licences of all that is linked into the editor or a runtime, on any system.
notices() {
	local modules name dir file found target
	modules=$(for target in linux/amd64 windows/amd64 darwin/arm64; do
		GOOS=${target%/*} GOARCH=${target#*/} go list -C "$root" -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./app/cmd/tilewright ./app/cmd/runtime
	done | LC_ALL=C sort -u | grep .)
	echo "Tilewright, and each game exported from it, holds some or all of the work below."
	notice Tilewright "$root/LICENSE"
	file=$(go env GOROOT)/LICENSE
	[[ -e $file ]] || file=$(go list -C "$root" -m -f '{{.Dir}}' golang.org/x/text)/LICENSE # The same text, which distributions move.
	notice Go "$file"
	notice "The table of gradients from Heaps" "$root/world/game/rules/HEAPS-LICENSE"
	while read -r name dir; do
		found=
		for file in "$dir"/{LICEN[CS]E,[Ll]icen[cs]e,COPYING,NOTICE}*; do
			if [[ -f $file ]]; then
				found=yes
				notice "$name" "$file"
			fi
		done
		[[ -n $found ]] || fail "$name has no licence file"
		case $name in
		github.com/go-gl/glfw/*) notice GLFW "$dir/glfw/LICENSE.md" ;;
		github.com/AllenDang/cimgui-go@*) notice "Dear ImGui" "$dir/cwrappers/imgui/LICENSE.txt" ;;
		golang.org/x/image@*) notice "The Go fonts" "$dir/font/gofont/ttfs/README" ;;
		esac
	done <<<"$modules"
	[[ -e $vorbis_header && -e /usr/share/doc/mingw-w64-common/copyright ]] || fail "the notices need Debian's libstb-dev and mingw-w64-common"
	notice stb_vorbis <(sed -n '/^This software is available under 2 licenses/,/^\*\//p' "$vorbis_header" | sed '$d')
	notice "The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
}

# lay_out PREFIX puts the programs in bin/, and all that goes with them, under a folder.
lay_out() {
	mkdir -p "$1/bin" "$1/share/doc/tilewright"
	install -m 755 "$root/bin/tilewright$exe" "$root/bin/tilewright-headless$exe" "$1/bin"
	add_runtimes "$1/lib/tilewright"
	add_manual "$1/share/doc/tilewright"
	[[ $system != linux ]] || cp -R "$root/app/packaging/share" "$1"
}

# add_runtimes DIR adds every runtime that has been built, in a folder where the programs look for them.
add_runtimes() {
	mkdir -p "$1"
	cp -R "$root/bin/runtimes" "$1"
}

add_manual() {
	cp -R "$root/README.md" "$root/CHANGELOG.md" "$root/LICENSE" "$root/app/packaging/NOTICES.txt" "$root/docs" "$1"
}

# lay_out_app DIR makes the editor a macOS app.
lay_out_app() {
	local contents=$1/Tilewright.app/Contents
	mkdir -p "$contents/MacOS" "$contents/Resources"
	install -m 755 "$root/bin/tilewright" "$root/bin/tilewright-headless" "$contents/MacOS"
	sed "s/@NAME@/Tilewright/; s/@IDENTIFIER@/tilewright.editor/; s/@PROGRAM@/tilewright/; s/@VERSION@/$(release)/" "$root/app/packaging/Info.plist" >"$contents/Info.plist"
	cp "$root/app/packaging/icon.icns" "$contents/Resources"
	add_runtimes "$contents/Resources"
	add_manual "$contents/Resources"
}

release() { sed -n 's/^const Number = "\(.*\)"/\1/p' "$root/app/version/version.go"; }

# tell_desktop PREFIX. A .deb needs none of this: Debian's triggers do it.
tell_desktop() {
	if has update-mime-database && [[ -d $1/share/mime/packages ]]; then
		XDG_DATA_DIRS=$1/share update-mime-database "$1/share/mime"
	fi
	if has update-desktop-database && [[ -d $1/share/applications ]]; then
		update-desktop-database -q "$1/share/applications"
	fi
	if has gtk-update-icon-cache && [[ -e $1/share/icons/hicolor/icon-theme.cache ]]; then
		gtk-update-icon-cache -qft "$1/share/icons/hicolor"
	fi
}

install_into() {
	local prefix program entry line
	mkdir -p "$1/bin" 2>/dev/null && [[ -w $1/bin ]] || fail "cannot write to $1; give a folder of your own, or run it as root"
	prefix=$(cd "$1" && pwd)
	lay_out "$prefix"
	if [[ $system == linux ]]; then
		# A desktop's PATH often lacks the prefix. In Exec, a path is escaped once for its quotes and once as a value.
		program=$(printf '%s' "$prefix/bin/tilewright" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
		entry=share/applications/tilewright.desktop
		while IFS= read -r line; do
			[[ $line != Exec=* ]] || line="Exec=\"$program\" %f"
			printf '%s\n' "$line"
		done <"$root/app/packaging/$entry" >"$prefix/$entry"
		tell_desktop "$prefix"
	elif [[ $system == darwin ]]; then
		lay_out_app "$HOME/Applications"
	fi
	say "Installed in $prefix"
	[[ :$PATH: == *":$prefix/bin:"* ]] || say "To run it by name, add $prefix/bin to PATH."
}

uninstall_from() {
	local file
	[[ -e $1/share/doc/tilewright ]] || fail "Tilewright is not installed in $1"
	rm -f "$1"/bin/tilewright{,-headless}{,.exe}
	rm -rf "$1/share/doc/tilewright" "$1/lib/tilewright"
	[[ $(uname) != Darwin ]] || rm -rf "$HOME/Applications/Tilewright.app"
	(cd "$root/app/packaging" && find share -type f) | while IFS= read -r file; do rm -f "${1:?}/$file"; done
	tell_desktop "$1"
	say "Removed from $1. Settings and maps are kept."
}

# archive NAME SYSTEM packs a folder of the stage, without this machine's user names.
archive() {
	chmod -R u+w,go=rX "$stage/$1"
	if [[ $2 == windows ]]; then
		(cd "$stage" && zip -qrX "$dist/$1.zip" "$1")
	elif tar --version | grep GNU >/dev/null; then
		tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$dist/$1.tar.gz" "$1"
	else
		COPYFILE_DISABLE=1 tar -C "$stage" --uid 0 --gid 0 --numeric-owner --no-xattrs -czf "$dist/$1.tar.gz" "$1"
	fi
}

package_editor() {
	local name=tilewright-$version-$system-$processor
	if [[ $system == darwin ]]; then lay_out_app "$stage/$name"; else lay_out "$stage/$name"; fi
	archive "$name" "$system"
}

package_deb() {
	local tree=$stage/deb/debian/tilewright linked
	lay_out "$tree/usr"
	mv "$tree/usr/share/doc/tilewright/NOTICES.txt" "$tree/usr/share/doc/tilewright/copyright"
	ln -s copyright "$tree/usr/share/doc/tilewright/NOTICES.txt"
	mkdir "$tree/DEBIAN"
	printf 'Source: tilewright\n' >"$stage/deb/debian/control" # dpkg-shlibdeps wants one.
	linked=$(cd "$stage/deb" && dpkg-shlibdeps --warnings=0 -O debian/tilewright/usr/bin/tilewright)
	# GLFW opens the X11 extensions as it runs, so no tool sees them.
	cat >"$tree/DEBIAN/control" <<CONTROL
Package: tilewright
Version: $version
Architecture: $processor
Maintainer: The Tilewright authors <tilewright@example.invalid>
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${linked#shlibs:Depends=}, libxcursor1, libxi6, libxinerama1, libxrandr2
Recommends: libgl1-mesa-dri, fonts-dejavu-core, fonts-noto-core
Section: graphics
Priority: optional
Description: tilemap editor and 2D runtime
 Paints square, isometric and hexagonal maps, plays them with a timeline that
 rewinds, and exports games for desktops and the web. Opens Tiled and LDtk maps.
CONTROL
	(cd "$tree" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
	chmod -R u+w,go=rX "$tree"
	dpkg-deb --root-owner-group -Zgzip --build "$tree" "$dist/tilewright_${version}_$processor.deb" >/dev/null
}

# package_headless SYSTEM/PROCESSOR
package_headless() (
	export GOOS=${1%/*} GOARCH=${1#*/} CGO_ENABLED=0
	name=tilewright-headless-$version-$GOOS-$GOARCH
	compile "$stage/$name/tilewright-headless$(go env GOEXE)"
	add_runtimes "$stage/$name"
	add_manual "$stage/$name"
	archive "$name" "$GOOS"
)

# use_mingw makes what follows build for Windows.
use_mingw() {
	export GOOS=windows GOARCH=amd64 CC=$mingw-gcc CXX=$mingw-g++
	if has "$CC-posix"; then # Debian has one for each kind of threads, and the ImGui library was built for these.
		CC+=-posix CXX+=-posix
	fi
	if [[ -e $vorbis_header ]]; then # It is plain C, so Debian's copy serves. The rest of /usr/include must stay out of sight.
		mkdir -p "$stage/include/stb"
		cp "$vorbis_header" "$stage/include/stb"
		export CPATH=$stage/include
	fi
}

package_windows_editor() (
	use_mingw
	name=tilewright-$version-windows-amd64
	compile "$stage/$name/tilewright.exe"
	CGO_ENABLED=0 compile "$stage/$name/tilewright-headless.exe"
	add_runtimes "$stage/$name"
	add_manual "$stage/$name"
	archive "$name" windows
)

package_all() {
	local target sum=(shasum -a 256)
	version=$(release) dist=$root/dist stage=$root/dist/stage
	rm -rf "$stage" "$dist"/tilewright[-_]*
	mkdir -p "$stage"
	if [[ $system != windows ]] && has "$mingw-g++"; then
		say "Building the runtime for Windows"
		(use_mingw && compile_runtime "$root/bin/runtimes")
	fi
	package_editor
	if [[ $system == linux ]] && has dpkg-shlibdeps; then
		package_deb
	else
		say "No .deb is made: that needs Debian or Ubuntu."
	fi
	for target in "${headless_targets[@]}"; do
		say "Building the headless program for $target"
		package_headless "$target"
	done
	if [[ $system != windows ]] && has "$mingw-g++"; then
		say "Building the editor for Windows, which takes a few minutes the first time"
		package_windows_editor
	elif [[ $system != windows ]]; then
		say "No editor or runtime for Windows is made: that needs mingw-w64."
	fi
	rm -rf "$stage"
	! has sha256sum || sum=(sha256sum)
	(cd "$dist" && "${sum[@]}" tilewright* >SHA256SUMS && ls)
}
