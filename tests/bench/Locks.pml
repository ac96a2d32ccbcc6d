/* Locks.mch for Spin. */
#define ROOM 8
unsigned a : 4, b : 4, c : 4, d : 4, e : 4, f : 4, g : 4, afloat : 6;

#define INV assert(a <= ROOM && b <= ROOM && c <= ROOM && d <= ROOM && e <= ROOM && f <= ROOM && \
                   g <= ROOM && afloat == a + b + c + d + e + f + g)
#define PASS(from, to) d_step { from > 0 && to < ROOM -> from--; to++; INV }

active proctype locks() {
  do
  :: d_step { a < ROOM -> a++; afloat++; INV }
  :: PASS(a, b)
  :: PASS(b, c)
  :: PASS(c, d)
  :: PASS(d, e)
  :: PASS(e, f)
  :: PASS(f, g)
  :: d_step { g > 0 -> g--; afloat--; INV }
  od
}
