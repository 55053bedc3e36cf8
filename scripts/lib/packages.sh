# shellcheck shell=bash
# Installs the Debian packages that a script needs. Elsewhere it names them.

build_packages=(gcc libc6-dev make pkg-config gettext libmicrohttpd-dev libsqlite3-dev libcjson-dev
  libutf8proc-dev nettle-dev libedit-dev libpq-dev libcurl4-openssl-dev libstrophe-dev libwslay-dev)

# A program that is already on the PATH will do, wherever it came from.
is_installed() {
  case $1 in
  nodejs) command -v node ;;
  npm | curl | make) command -v "$1" ;;
  *) dpkg-query -W -f '${Provides}, ${Package}, ${db:Status-Status}\n' |
    grep -E "(^|, )$1( \(.*\))?, .*[ ,]installed$|(^|, )$1, installed$" ;;
  esac >/dev/null 2>&1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
  [ "$(id -u)" = 0 ] || command -v sudo >/dev/null
}

apt_install() {
  if ! can_install; then
    echo "Without root or sudo, ask an administrator to run: apt-get install $*" >&2
    return 1
  fi
  echo "Installing: $*" >&2
  as_root apt-get update -qq >&2 || echo "The package lists could not be refreshed." >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o Dpkg::Use-Pty=0 "$@" >&2
}

need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If what follows fails, install your system's versions of: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    is_installed "$package" || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
}

# need_server PACKAGE SERVICE: the tests run their own instances, so a server that is installed
# here is neither started nor left enabled.
need_server() (
  policy=/usr/sbin/policy-rc.d
  if is_installed "$1" || ! command -v apt-get >/dev/null || ! can_install; then
    need_packages "$1"
    return
  fi
  if [ ! -e $policy ]; then
    trap 'as_root rm -f $policy' EXIT
    printf '#!/bin/sh\nexit 101\n' | as_root tee $policy >/dev/null
    as_root chmod 755 $policy
  fi
  apt_install "$1" && as_root /usr/sbin/update-rc.d "$2" disable
)

need_build_packages() {
  need_packages "${build_packages[@]}" "$@"
}

# need_word_lists TEXT: installs those of the languages whose codes are among the text's words.
need_word_lists() {
  local code packages=()
  for code in ${1//[,=]/ }; do
    [[ $code =~ ^[a-z]{2,3}$ ]] || continue
    mapfile -t -O ${#packages[@]} packages < <(
      sed -n "s/^LANGUAGE($code, \(\"[^\"]*\", \)\{3\}\"\([^\"]*\)\".*/\2/p" \
        "$(dirname "${BASH_SOURCE[0]}")/../../server/content/languages.def"
    )
  done
  [ ${#packages[@]} = 0 ] || need_packages "${packages[@]}"
}

# Installs the pinned npm packages under tests/, if they have changed.
need_npm_packages() {
  need_packages nodejs npm ca-certificates
  if [ ! tests/node_modules/.package-lock.json -nt tests/package-lock.json ]; then
    (cd tests && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error)
  fi
}

build() {
  make --no-print-directory -j"$(getconf _NPROCESSORS_ONLN)" "$@"
}
