/* A health bar in an SDL2 window, which follows a stream of values and leaves a trail. It uploads only the pixels that
 * changed, and sleeps while none will. With --check it plays one second and writes the window's pixels as RGBA.
 * cc sdl_host.c $(pkg-config --cflags --libs retrobar sdl2) && ./a.out health.json */
#include <SDL.h>
#include <retrobar.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 40 };
static Uint32 pixels[HEIGHT][WIDTH];

static void check(retrobar_status status) {
  if (status == RETROBAR_OK) return;
  fprintf(stderr, "%s\n", retrobar_last_error());
  exit(1);
}

static void update(SDL_Texture *texture, retrobar *bar) {
  retrobar_rect changed;
  check(retrobar_render_changes(bar, pixels, sizeof pixels, sizeof pixels[0], RETROBAR_FORMAT_RGBA, &changed));
  if (changed.width == 0) return;
  SDL_Rect area = {changed.x, changed.y, changed.width, changed.height};
  SDL_UpdateTexture(texture, &area, &pixels[area.y][area.x], sizeof pixels[0]);
}

int main(int argc, char **argv) {
  int is_checking = argc > 2 && SDL_strcmp(argv[2], "--check") == 0;
  SDL_Window *window;
  SDL_Renderer *renderer;
  if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);

  retrobar *bar;
  check(retrobar_open(argv[1], &bar));
  check(retrobar_update(bar, "{\"scale\": 2}"));
  check(retrobar_set_value(bar, 1));

  int reports = 0;
  Uint32 last = SDL_GetTicks();
  for (int frame = 0;; frame++) {
    update(texture, bar);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    if (is_checking && frame == 16) break;
    SDL_RenderPresent(renderer);

    /* The stream: a hit four times a second, until little is left. */
    double idle, value, time;
    SDL_Event event;
    check(retrobar_current(bar, &value, &time));
    if (reports < 9 && time >= reports / 4.0) check(retrobar_follow(bar, 1 - ++reports / 10.0));
    check(retrobar_next_change(bar, &idle));
    if (reports < 9) idle = SDL_min(idle, reports / 4.0 - time);
    if (SDL_WaitEventTimeout(&event, (int)SDL_min(SDL_max(idle * 1000, 16), 60000)) && event.type == SDL_QUIT) break;
    Uint32 now = SDL_GetTicks();
    check(retrobar_advance(bar, is_checking ? 1.0 / 16 : (now - last) / 1000.0));
    last = now;
  }
  if (is_checking && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, sizeof pixels[0]) == 0)
    fwrite(pixels, sizeof pixels, 1, stdout);
  retrobar_destroy(bar);
  SDL_Quit();
  return 0;
}
