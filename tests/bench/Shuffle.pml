/* Shuffle.mch for Spin. The scratch variables are 0 between steps, so they add no states. */
#define N 10
byte pack[N] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
byte i, top;
short seen;

#define INV for (i : 0 .. N - 1) { seen = seen | (1 << pack[i]) }; \
            assert(seen == (2 << N) - 2); i = 0; top = 0; seen = 0

active proctype shuffle() {
  do
  :: d_step { top = pack[0]; for (i : 1 .. N - 1) { pack[i - 1] = pack[i] }; pack[N - 1] = top; INV }
  :: d_step { top = pack[0]; pack[0] = pack[1]; pack[1] = top; INV }
  od
}
