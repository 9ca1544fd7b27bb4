AC_PREREQ([2.69])
AC_INIT([refdesk], [0.2.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([.build-aux])
AC_CONFIG_HEADERS([include/config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CC
CC="$CC -std=c23"
AC_MSG_CHECKING([whether the compiler is GCC 16 or clang 22])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined __clang__ ? __clang_major__ < 22 : __GNUC__ < 16
#error too old
#endif
constexpr int year = 23;]])], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])
  AC_MSG_ERROR([refdesk is written in C23 and needs GCC 16 or clang 22, or a later one.
Install one, and name it if it is not the default: ./configure CC=gcc-16])])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_SED
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing])])

# All missing libraries are named at once, each with its Debian package.
missing=
AC_DEFUN([REFDESK_NEED], [PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing
  $2 (Debian: $3)"])])
REFDESK_NEED([GLIB], [glib-2.0 >= 2.68], [libglib2.0-dev])
REFDESK_NEED([JSON], [json-c >= 0.15], [libjson-c-dev])
REFDESK_NEED([CURSES], [ncursesw], [libncurses-dev])
REFDESK_NEED([SQLITE], [sqlite3 >= 3.31], [libsqlite3-dev])
REFDESK_NEED([XML], [libxml-2.0], [libxml2-dev])
REFDESK_NEED([ZLIB], [zlib], [zlib1g-dev])
REFDESK_NEED([ZSTD], [libzstd], [libzstd-dev])
REFDESK_NEED([LZMA], [liblzma], [liblzma-dev])
REFDESK_NEED([XXHASH], [libxxhash >= 0.8], [libxxhash-dev])
REFDESK_NEED([CHAFA], [chafa >= 1.8], [libchafa-dev])
REFDESK_NEED([PNG], [libpng], [libpng-dev])
REFDESK_NEED([CHECK], [check >= 0.15], [check])
AC_SEARCH_LIBS([BZ2_bzDecompressInit], [bz2], [], [missing="$missing
  bzip2 (Debian: libbz2-dev)"])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])

AC_SEARCH_LIBS([floor], [m])
AC_SEARCH_LIBS([dlopen], [dl])

# libxml2 is loaded at its first use, by the name that linking to it would record.
AC_CHECK_TOOL([OBJDUMP], [objdump])
AC_MSG_CHECKING([for the name that libxml2 is loaded by])
user_libs=$LIBS
LIBS="$XML_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([void xmlInitParser(void);], [xmlInitParser();])],
  [xml_library=`$OBJDUMP -p conftest$EXEEXT | $SED -n 's/^ *NEEDED *\(libxml2.*\)/\1/p'`])
LIBS=$user_libs
AC_MSG_RESULT([$xml_library])
AS_IF([test -z "$xml_library"], [AC_MSG_ERROR([libxml2 is needed as a shared library])])
AC_DEFINE_UNQUOTED([XML_LIBRARY], ["$xml_library"], [The name that libxml2 is loaded by.])

# Hardening: each flag that the compiler takes in silence beside the user's own. -fhardened stands
# for all the others, and like fortification it needs optimisation.
HARDENING_CFLAGS=
user_cflags=$CFLAGS
for flag in -fhardened -D_FORTIFY_SOURCE=3 -fstack-protector-strong -fstack-clash-protection \
    -fcf-protection=full -ftrivial-auto-var-init=zero; do
  CFLAGS="$user_cflags -Werror $flag"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <string.h>])],
    [HARDENING_CFLAGS="$HARDENING_CFLAGS $flag"])
  AS_IF([test "$HARDENING_CFLAGS" = " -fhardened"], [break])
done
CFLAGS=$user_cflags
AC_SUBST([HARDENING_CFLAGS])

WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
-Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wvla -Wundef"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

# As system headers, the libraries' own code stays outside our warnings.
LIBRARY_CFLAGS=`echo " $GLIB_CFLAGS $JSON_CFLAGS $CURSES_CFLAGS $SQLITE_CFLAGS $XML_CFLAGS \
$ZLIB_CFLAGS $ZSTD_CFLAGS $LZMA_CFLAGS $XXHASH_CFLAGS $CHAFA_CFLAGS $PNG_CFLAGS" \
 | $SED -e 's/ -I/ -isystem /g' -e 's/ -D_XOPEN_SOURCE=[[0-9]]*//'`
AC_SUBST([LIBRARY_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
