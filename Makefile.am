AM_CPPFLAGS = -I$(top_srcdir) $(LIBRARY_CPPFLAGS) -D_GNU_SOURCE -DBINDIR='"$(bindir)"' \
	-DSYSCONFDIR='"$(sysconfdir)"' -DLOCALSTATEDIR='"$(localstatedir)"'
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wformat -Wformat-security -Wvla \
	$(WERROR)

bin_PROGRAMS =
noinst_LIBRARIES =
CLEANFILES =
EXTRA_DIST = bootstrap debian
dist_doc_DATA = README.md

FILL_IN_PATHS = $(SED) -e 's|[@]bindir@|$(bindir)|g' -e 's|[@]docdir@|$(docdir)|g' \
	-e 's|[@]sysconfdir@|$(sysconfdir)|g' -e 's|[@]localstatedir@|$(localstatedir)|g'

include common/local.am
include client/local.am
include server/local.am
include tests/local.am
include docs/local.am
# The version reaches them as a flag, which make cannot see.
$(common_libcommon_a_OBJECTS) $(server_libsystem_a_OBJECTS) $(client_libclient_a_OBJECTS) \
	$(client_pbrain_inarow_OBJECTS): $(srcdir)/configure.ac
