// Stands between the manual's game.c and SDL, by the linker's --wrap. Each frame takes half a second. The fifth is
// saved, and ends the game.
#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 80 };

static Uint32 ticks;

Uint32 __wrap_SDL_GetTicks(void) { return ticks; }

void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
  static Uint8 pixels[4 * WIDTH * HEIGHT];
  ticks += 500;
  if (ticks <= 2000) return;
  FILE *file = fopen("window.rgba", "wb");
  if (!file || SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, 4 * WIDTH)) exit(1);
  if (fwrite(pixels, sizeof pixels, 1, file) != 1 || fclose(file)) exit(1);
  SDL_Event quit = {SDL_QUIT};
  SDL_PushEvent(&quit);
}
