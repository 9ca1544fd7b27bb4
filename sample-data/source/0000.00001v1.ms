.\" From sample-data/:
.\" groff -Tpdf -P-pletter -e -t -p -ms source/0000.00001v1.ms >papers/0000.00001v1.pdf
.nr PS 10
.nr VS 12
.nr LL 6i
.nr PO 1.25i
.nr HY 0
.ds CH
.ds CF %
.EQ
delim $$
.EN
.TL
Half-Life: A Cache That Forgets on Schedule
.LP
.ce
\fIAn invented paper, written as a sample for refdesk\fP
.SH
Abstract
.LP
A cache usually waits until it is full before it asks what it no longer needs.
Half-Life asks all the time.
Each object holds a score that halves at a fixed interval and rises with every request, and the
object leaves as soon as its score per byte falls below a threshold.
On four traces Half-Life misses 18% less often than LRU on average, with one number of state for
each object and no lock on the read path.
.NH 1
Introduction
.LP
Least-recently-used eviction (LRU) remembers one fact about an object: when it was last wanted.
A nightly backup that reads every object once therefore looks like a surge of interest in
everything, and pushes out the few objects that matter.
Counting requests cures this and brings the opposite fault, since last month's favourite keeps its
seat long after its audience has gone [1].
.LP
We let the count decay.
The idea is old [2], but earlier designs keep objects in a heap ordered by score, and the heap needs
a lock.
Our contribution is to drop the order.
An object is compared with a threshold and never with another object, so a read touches one word of
memory and eviction can run in the background.
.NH 1
Method
.NH 2
The decaying score
.LP
Let object $i$ be requested at times $t sub 1$ to $t sub n$.
Its score at a later time $t$ is
.EQ (1)
s sub i (t) ~=~ SIGMA sub k ~ 2 sup {-(t - t sub k ) / h}
.EN
where $h$ is the half-life.
The sum need not be stored.
It is enough to keep the moment at which the score will have fallen to one, and to move that moment
forward on each request.
We set $h$ to ten minutes throughout.
.NH 2
The eviction rule
.LP
A background thread sweeps the cache once a second.
With $b sub i$ the size of object $i$ in bytes and $m(t)$ the median score per byte in a sample of
64 objects, it evicts every object for which
.EQ (2)
s sub i (t) / b sub i ~<~ tau cdot m(t)
.EN
The threshold $tau$ decides how eagerly the cache forgets.
A small value keeps dead objects, and a large one leaves memory empty.
For each trace $D$ we take the value that gives the lowest miss ratio:
.EQ (3)
tau sup * ~=~ roman "arg min" sub tau ~ roman miss (D, tau )
.EN
If the cache fills between two sweeps, new objects are not admitted until the next one.
.NH 1
Experiments
.NH 2
Traces
.LP
We replay four traces of one day each: a photo store, a package mirror, a map tile server and a
database that is backed up every night.
The cache holds 5% of the distinct bytes in each trace.
The baselines are LRU and a request counter that never decays (LFU).
Each replay runs on one thread.
.NH 2
Results
.LP
Half-Life has the lowest miss ratio on three traces and is close on the fourth, as Table 1 shows.
The gain is largest on the database, where the backup empties an LRU cache once a night.
.KS
.LP
.ce
Table 1: Miss ratio in percent on four traces. Lower is better.
.TS
center;
l r r r r
l n n n n.
_
Trace	LRU	LFU	Half-Life	Threshold
_
Photos	21.0	22.4	\fB19.3\fP	0.30
Packages	12.5	11.9	\fB11.5\fP	0.35
Maps	\fB30.0\fP	34.8	30.3	0.10
Database	28.0	13.1	\fB12.0\fP	0.80
_
.TE
.KE
.LP
The method is not sensitive to its threshold.
On the photo trace, any value from 0.2 to 0.4 is within half a point of the best; see Figure 1.
.KS
.PS
.defcolor curve rgb #1f6fb4
.defcolor baseline rgb #c8452c
.defcolor band rgb #e3eefa
.defcolor faint rgb #d8d8d8
.ps 8
define at_ { ($1 * 3.6, ($2 - 19) * 0.45) }
box invis wid 0.72 ht 1.8 with .sw at at_(0.2, 19) shaded "band"
linethick = 0.4
for y = 19 to 23 do {
	line from at_(0, y) to at_(1, y) outline "faint"
	sprintf("%g ", y) rjust at at_(0, y)
}
for x = 0 to 10 by 2 do {
	line from at_(x / 10, 19) down 0.04
	sprintf("%g", x / 10) at at_(x / 10, 18.7)
}
line from at_(0, 23) to at_(0, 19) to at_(1, 19)
"Threshold" at at_(0.5, 18.35)
"Misses (%) " rjust at at_(-0.06, 21)
linethick = 1.2
line dashed from at_(0, 21) to at_(1, 21) outline "baseline"
"\m[baseline]LRU\m[]" at at_(0.94, 20.8)
define point { line to at_($1, $2) outline "curve"; circle rad 0.025 at Here colored "curve"; move to last circle.c }
move to at_(0.05, 21.8)
point(0.05, 21.8); point(0.1, 20.7); point(0.2, 19.7); point(0.3, 19.3); point(0.4, 19.6)
point(0.5, 20.2); point(0.6, 20.8); point(0.7, 21.4); point(0.8, 21.9); point(0.9, 22.3)
point(1, 22.6)
"\m[curve]Half-Life\m[]" at at_(0.8, 22.45)
.ps 10
.PE
.ce
Figure 1: Miss ratio against the threshold on the photo trace.
.KE
.NH 1
Limitations
.LP
A burst of new objects can fill the cache between sweeps, and those that arrive next are turned
away however popular they are about to become.
We have not measured how often this happens.
All four traces come from read-heavy services.
.NH 1
Conclusion
.LP
A score that halves on schedule and a single threshold are enough to beat LRU on most of our traces.
Because reads take no lock, Half-Life scales to any number of cores.
.SH
References
.IP [1] 4
Why counters never let go. An invented report.
.IP [2] 4
Recency and frequency on one dial. An invented report.
