AC_PREREQ([2.69])
AC_INIT([inarow], [0.3.0])
AC_CONFIG_SRCDIR([server/main.c])
AC_CONFIG_AUX_DIR([.autotools])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects serial-tests -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_SYS_LARGEFILE
AC_PROG_MKDIR_P
AC_PROG_SED
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install the package pkg-config])])

dnl INAROW_NEED(PREFIX, MODULES, DEBIAN-PACKAGE)
AC_DEFUN([INAROW_NEED], [
  PKG_CHECK_MODULES([$1], [$2], [], [AC_MSG_ERROR([$2 is missing: install the package $3])])
  library_cflags="$library_cflags $$1_CFLAGS"
])

dnl INAROW_WANT(PREFIX, OPTION, MODULES, DEBIAN-PACKAGE, WHAT-IT-GIVES)
AC_DEFUN([INAROW_WANT], [
  AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [build without $5])], [], [with_$2=check])
  have_$2=no
  AS_IF([test "$with_$2" != no], [PKG_CHECK_MODULES([$1], [$3], [have_$2=yes], [:])])
  AS_IF([test $have_$2 = yes],
    [AC_DEFINE([HAVE_$1]) library_cflags="$library_cflags $$1_CFLAGS"],
    [test "$with_$2" = yes], [AC_MSG_ERROR([$3 is missing: install the package $4])],
    [test "$with_$2" = check], [AC_MSG_WARN([building without $5: it needs the package $4])])
  AM_CONDITIONAL([HAVE_$1], [test $have_$2 = yes])
])

INAROW_NEED([GLIB], [glib-2.0 >= 2.68], [libglib2.0-dev])
INAROW_NEED([EVENT], [libevent_core >= 2.1], [libevent-dev])
INAROW_NEED([CJSON], [libcjson >= 1.7.13], [libcjson-dev])
INAROW_NEED([SQLITE], [sqlite3 >= 3.35], [libsqlite3-dev])
INAROW_NEED([SODIUM], [libsodium], [libsodium-dev])
AC_CHECK_LIB([http_parser], [http_status_str], [AC_SUBST([HTTP_PARSER_LIBS], [-lhttp_parser])],
  [AC_MSG_ERROR([http-parser 2.9 is missing: install the package libhttp-parser-dev])])
AC_CHECK_LIB([wslay], [wslay_event_recv], [AC_SUBST([WSLAY_LIBS], [-lwslay])],
  [AC_MSG_ERROR([wslay is missing: install the package libwslay-dev])])
INAROW_NEED([QRENCODE], [libqrencode], [libqrencode-dev])
INAROW_WANT([OPENSSL], [openssl], [openssl >= 3], [libssl-dev], [TLS])
dnl The link between servers needs TLS.
AS_IF([test $have_openssl = no], [
  AS_IF([test "$with_postgresql" = yes], [AC_MSG_ERROR([several servers need OpenSSL: install the package libssl-dev])])
  with_postgresql=no])
INAROW_WANT([PQ], [postgresql], [libpq >= 14], [libpq-dev], [PostgreSQL and several servers])
INAROW_WANT([SYSTEMD], [systemd], [libsystemd], [libsystemd-dev], [systemd's readiness and sockets])
INAROW_WANT([NCURSES], [ncurses], [ncursesw], [libncurses-dev], [the full-screen view])
INAROW_WANT([CHECK], [check], [check], [check], [the unit tests])

dnl The libraries' headers are not ours to be warned about, and _GNU_SOURCE covers their defines.
LIBRARY_CPPFLAGS=
for flag in $library_cflags; do
  AS_CASE([$flag], [-I*], [LIBRARY_CPPFLAGS="$LIBRARY_CPPFLAGS -isystem ${flag@%:@-I}"])
done
AC_SUBST([LIBRARY_CPPFLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_WITH([unitdir], [AS_HELP_STRING([--with-unitdir=DIR], [for the systemd units])],
  [unitdir=$withval], [unitdir='${prefix}/lib/systemd/system'])
AC_SUBST([unitdir])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
