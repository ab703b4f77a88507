/* Where in a program's source its sites are. A site whose source is known has a name of the form
 * PLACE;FUNCTION;FILE:LINE, in which PLACE tells it from the others on that line. */
#pragma once

#include <glib.h>

/* Gives each key, MODULE-PATH+0xOFFSET, its site's name as a value, which the table must free. */
void sources_name_sites(GHashTable *sites);

enum source_part { SOURCE_PLACE, SOURCE_FUNCTION, SOURCE_FILE, SOURCE_LINE, SOURCE_PARTS };

/* The parts of a site's name, for people. A name of another form is all PLACE. */
GStrv sources_split(const char *site);
