/* Text files that are compiled in, each with a zero at its end. The package manager's own way, an array literal in
 * Swift, takes over a minute to build for these. */
#pragma once

typedef const unsigned char *const _Nonnull retro_text;

/* The preview page. */
extern retro_text retro_embedded_page_html;
extern retro_text retro_embedded_page_css;
extern retro_text retro_embedded_page_js;
extern retro_text retro_embedded_shared_css;
extern retro_text retro_embedded_shared_js;
