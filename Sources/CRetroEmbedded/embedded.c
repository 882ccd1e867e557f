#include "embedded.h"

retro_text retro_embedded_page_html = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.html" suffix(, 0)
};
retro_text retro_embedded_page_css = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.css" suffix(, 0)
};
retro_text retro_embedded_page_js = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/page.js" suffix(, 0)
};
retro_text retro_embedded_shared_css = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/shared.css" suffix(, 0)
};
retro_text retro_embedded_shared_js = (const unsigned char[]){
#embed "../RetroExport/Preview/Page/shared.js" suffix(, 0)
};
