/* The editor's page. */
#pragma once

/* Returns the text of the page's file of this name, with a zero at its end, or NULL if it has no such file. */
const unsigned char *_Nullable retro_embedded_editor_file(const char *_Nonnull name);
