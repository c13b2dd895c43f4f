# shellcheck shell=bash
# Sourced by the other scripts: sees to it that there is an OpenCL platform, if that can be done.

# Otherwise PoCL 3 takes over SIGFPE, and Java's 1/0 stops throwing.
export POCL_SIGFPE_HANDLER=0

has_opencl_platform() {
  [[ $(uname) != Linux || -n ${OCL_ICD_FILENAMES:-} ]] ||
    compgen -G "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}/*.icd" >/dev/null
}

install_debian_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  command -v apt-get >/dev/null || return 1
  if [[ $EUID -ne 0 ]]; then
    command -v sudo >/dev/null || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

ensure_opencl_platform() {
  has_opencl_platform && return
  if [[ -z ${OCL_ICD_VENDORS:-} ]]; then
    echo "No OpenCL platform found. Installing PoCL, which runs OpenCL on the CPU." >&2
    install_debian_packages pocl-opencl-icd ocl-icd-libopencl1 && return
  fi
  cat >&2 <<'END'
There is no OpenCL platform, so only the host part will run. For the rest, install your GPU's
OpenCL driver, or PoCL (on Debian and Ubuntu: apt-get install pocl-opencl-icd).
END
}

# Prints Maven's option for the device tests on one more driver, or nothing if it cannot be had.
# Arguments: the property's name, and the package in conda-forge.
find_conda_driver() {
  local home=${XDG_CACHE_HOME:-$HOME/.cache}/warptime/$1
  if compgen -G "$home/etc/OpenCL/vendors/*.icd" >/dev/null || { command -v micromamba >/dev/null &&
    micromamba create --yes --quiet --prefix "$home" --channel conda-forge "$2" >&2; }; then
    echo "-D$1=$home"
  else
    echo "*** SKIPPING THE DEVICE TESTS ON $2. For them, install micromamba." >&2
  fi
}
