/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Files as people save them give the right numbers, or a message that names the trouble. */
#include "config.h"

#include "tests/support/harness.h"
#include "tools/read/rows.h"
#include "tools/read/series.h"

#include <stdlib.h>

#define COLUMN(name) .columns = (const char *[]){name}, .column_count = 1
#define FIVE_ROWS "0.5\n1.5\n-2.5\n0.25\n3.5\n"
#define FOUR(rows) rows rows rows rows
#define MANY_ROWS FOUR(FIVE_ROWS)
#define MISSING(mark) .missing = (const char *[]){mark}, .missing_count = 1
#define DIFF .returns = RETURNS_DIFF
#define EACH .window = 1, .step = 1
#define MONTHS "202001,0.5\n202002,-1\n202003,2\n"
#define EIGHT(a, b, c, d, e, f, g, h)                                                              \
    a ",1\n" b ",2\n" c ",3\n" d ",4\n" e ",5\n" f ",6\n" g ",7\n" h ",9\n"
#define EIGHT_DAYS                                                                                 \
    EIGHT("1/1/20", "1/2/20", "1/3/20", "1/4/20", "1/5/20", "1/6/20", "1/7/20", "1/8/20")
#define DESKS "desk,r\nA,1200.55\nB,-310.25\nC,77.12\n"
#define TOTAL ": a total or another summary"
#define SECOND ": a second table, and all below it"
#define FOOTER ": words after the table"

typedef struct {
    const char *text;
    const char *expected; /* what describe() writes, or part of the message */
    read_options options;
} sample;

static const sample readable[] = {
    {"0.5\n-1\n2e3", ":0.5 -1 2000", {0}},
    {"\xEF\xBB\xBF"
     "0.5\r\n\r\n-1\r\n",
     ":0.5 -1",
     {0}},
    {"x\r0.5\r-1\r", "x:0.5 -1", {0}},
    {"  0.5 \n \t\n\" -1 \"\n", ":0.5 -1", {0}},
    {"DAX returns, 1991 to 1998\n\ndaily return\n0.5\n-1\n", "daily return:0.5 -1", {0}},
    {"10Y\n0.5\n-1\n", "10Y:0.5 -1", {0}},
    {"date,r\n2020-01-01,0.5\n,\n2020-01-02,-1\n", "r:0.5 -1", {0}},
    {"2020-01-01,0.5\n2020-01-02,-1\n", ":0.5 -1", {0}},
    {"Report,\nRows:,2\n,\ndate,r\n1/2/20,0.5\n1/3/20,-1\n", "r:0.5 -1", {0}},
    {"Report 2020\n1/2/20,0.5\n1/3/20,-1\n", "Report 2020:0.5 -1", {0}},
    {"\"date\",\"a \"\"b\"\",\nc\"\n\"Jan 5, 2020\",\"0.5\"\n\"Jan 6, 2020\",\"-1\"\n",
     "a \"b\",\nc:0.5 -1",
     {0}},
    {"sep=;\nDatum;Wert\n01.02.2020;0,5\n02.02.2020;-1.234,5\n", "Wert:0.5 -1234.5", {0}},
    {"d;r\n2020-01-01;0.5\n2020-01-02;1.234\n", "r:0.5 1.234", {0}},
    {"d\tr\n5 Jan 2020\t0,5\n6 Jan 2020\t1,234\n", "r:0.5 1.234", {0}},
    {"d|r\n10:00:01|0.5\n10:00:02|-1\n", "r:0.5 -1", {0}},
    {"d,r,\n2020-01-01,0.5,\n2020-01-02,-1,\n", "r:0.5 -1", {0}},
    {"d,r,note\n2020-01-01,0.5\n2020-01-02,-1,5\" disk\n2020-01-03,2.5\n", "r:0.5 -1 2.5", {0}},
    {"r,d\n0.5,2020-01-01\n-1,2020-01-02\n", "r:0.5 -1", {0}},
    {"name,r\nAAPL,0.5\n3M,-1\n", "r:0.5 -1", {0}},
    {"Price,Close\nTicker,AAPL\nDate,\n2020-01-01,0.5\n2020-01-02,-1\n", "AAPL:0.5 -1", {0}},
    {"d,r\n,%\n2020-01-01,0.5\n2020-01-02,-1\n", "r:0.5 -1", {0}},
    {"d;r\n1. Dez 2020;0,5\n2. Jan 2021;1\nOkt 2021;2\n3. Jan 2022;3\n", "r:0.5 1 2 3", {0}},
    {"Market 2020,\n2020-01-01,0.5\n2020-01-02,-1\n", ":0.5 -1", {0}},
    {"# alpha = 1.5\n0.5\n-1\n", "# alpha = 1.5:0.5 -1", {0}},
    /* Numbers that are not data. */
    {"date,2020\n2020-01-01,0.5\n2020-01-02,-1\n", "2020:0.5 -1", {0}},
    {",0\n0,0.5\n1,-1.5\n2,2.5\n", "0:0.5 -1.5 2.5", {0}},
    {"\"\",\"x\"\n\"1\",0.5\n\"2\",-1\n\"3\",2\n", "x:0.5 -1 2", {0}},
    {"\"x\"\n\"1\" 0.5\n\"2\" -1\n\"3\" 2\n", "x:0.5 -1 2", {0}},
    {"# t r\n1   0.5\n2  -1\n3   2\n", "r:0.5 -1 2", {0}},
    {"20200103,0.5\n20200102,-1\n20200101,2\n", ":0.5 -1 2", {0}},
    {"1\n2\n3\n", ":1 2 3", {0}},
    {"d,n\n2020-01-01,1\n2020-01-02,2\n2020-01-03,3\n", "n:1 2 3", {0}},
    {"2020\n0.5\n-1\n", "2020:0.5 -1", {.has_header_line = true, .header_line = 1}},
    /* Ways to write a number. */
    {"0,5\n-0,25\n", ":0.5 -0.25", {0}},
    {"r\n1,5\n2\n", "r:1.5 2", {0}},
    {"1,5\n2,05\n", ":1.5 2.05", {0}},
    {"1,5\n2,5\n", ":1.5 2.5", {.decimal = ','}},
    {"1,234.5\n987.5\n", ":1234.5 987.5", {0}},
    {"1 234,5\n2\u00A0345,05\n", ":1234.5 2345.05", {0}},
    {"1.234\n2.345\n", ":1.234 2.345", {0}},
    {"d;r\n1.1.20;1.234\n2.1.20;987\n", "r:1234 987", {.decimal = ','}},
    {"1.5%\n-2 %\n", ":0.015 -0.02", {0}},
    {"$1.5\n-$2\n$ (1.5)\n$ -\n(2)%\n(3.5)\n\u22124\n1'000.5\n1.5D+02\n",
     ":1.5 -2 -1.5 0 -0.02 -3.5 -4 1000.5 150",
     {0}},
    {"1.5-\n2.5\n", ":-1.5 2.5", {0}},
    /* Choices. */
    {"a,RET\n0.5,1.5\n", "RET:1.5", {COLUMN("ret")}},
    {"r,R\n0.5,1.5\n", "R:1.5", {COLUMN("R")}},
    {"a,b\n1,5\n7,3\n", "b:5 3", {COLUMN("b")}},
    {"a,b\n1,5\n7,3\n", "a:1 7", {COLUMN("1")}},
    {"d,a,a\nx,0.5,1.5\ny,2.5,3.5\n", "a:1.5 3.5", {COLUMN("@3")}},
    {"r\nn/a\n0.5\n\"\"\noops\n-1\n", "r:0.5 -1 skipped 3 from 2", {.skip_missing = true}},
    {FIVE_ROWS, ":1.5 0.25", {.value_share = {1, 2}}},
    {"a,b,c\n0.5,1.5,2.5\n", "c:2.5", {.all_columns = true, .column_share = {1, 2}}},
    {"r\n1\n2\n4\n8\n16\n", "r:2 8", {DIFF, .value_share = {1, 2}}},
    {"", ":", {.may_be_empty = true}},
    {"date,r\n\n", ":", {.may_be_empty = true, COLUMN("r")}},
    /* Missing values. */
    {"n/a\n0.5\nNA\nnull\n.\n#N/A N/A\n-1\nNaN\n", ":0.5 -1 skipped 6 from 1", {0}},
    {"\"\"\n0.5\n-1\n", ":0.5 -1 skipped 1 from 1", {0}},
    {"2020-01-01,\n2020-01-02,0.5\n", ":0.5 skipped 1 from 1", {0}},
    {"2020-01-01\n2020-01-02,0.5\n2020-01-03,0.5\n", ":0.5 0.5 skipped 1 from 1", {0}},
    {"name,r\nA,\nB,0.5\nC,\nD,1\n", "r:0.5 1 skipped 2 from 2", {0}},
    {"\"d\ne\",r\n2020-01-01,0.5\n2020-01-02\n", "r:0.5 skipped 1 from 4", {0}},
    {"d;r\n1. Dez 2020;\n2. Jan 2021;1\n3. Jan 2021;2\n", "r:1 2 skipped 1 from 2", {0}},
    {"r\n-99.990\n0.5\n", "r:0.5 skipped 1 from 2", {MISSING("-99.99")}},
    {"r\nvoid\n0.5\nvoid\n", "r:0.5 skipped 2 from 2", {MISSING("void")}},
    {"a,b\n0.5,NA\n1.5,2.5\n", "a:1.5 skipped 1 from 2", {.all_columns = true, .whole_rows = true}},
    {"a,b\n0.5,NA\n1.5,NA\n", "a:0.5 1.5", {.all_columns = true}},
    {"r,w\n0.5,2\n1.5,\n2.5,0\n", "r:0.5*2 2.5*0 skipped 1 from 3", {.weights = "w"}},
    {"p,w\n1,\n3,2\n4,0.5\n", "p:2*2 1*0.5 skipped 1 from 2", {.weights = "w", DIFF}},
    /* Headers. */
    {"a,n\n1,0.5,7\n2,1.5,3\n3,2.5,4\n", "a:0.5 1.5 2.5", {COLUMN("a")}},
    {"a\tb\tnote\n1\t0.5\t1.5\tok\n2\t2.5\t3.5\tok\n3\t0\t1\tok\n", "b:1.5 3.5 1", {COLUMN("b")}},
    {"a b\nx 0.5 1.5\ny 2.5 3.5\n", "a:0.5 2.5", {COLUMN("a")}},
    {"date,a,b\n1/1/20,0.5,1.5,ok\n1/2/20,2.5,3.5,ok\n", "a:0.5 2.5", {COLUMN("a")}},
    {"d,a,b\n1/1/20,0.5,1.5,\n1/2/20,2.5,3.5,\n", "a:0.5 2.5", {COLUMN("a")}},
    {"Price,Close,Open\nTicker,Z,Z\nDate,,\n1/1/20,0.5,1.5\n", "Open:1.5", {COLUMN("open")}},
    {"Price,Close,Close\nTicker,Y,Z\nDate,,\n1/1/20,0.5,1.5\n", "Close Z:1.5", {COLUMN("Close Z")}},
    {"Price,Close,Open\nTicker,Z,Z\nDate,,\n1/1/20,0.5,1.5\n",
     "Close Z:0.5",
     {.all_columns = true}},
    {"d | r\n---|---\n1/1/20 | 0.5\n1/2/20 | -1\n(2 rows)\n", "r:0.5 -1; line 5" FOOTER, {0}},
    {"t,r\n1/1/20,9\n\nt,s\n1/1/20,0.5\n", "s:0.5", {.has_header_line = true, .header_line = 4}},
    /* Indexes. */
    {",r\n0,0.5\n2,-1\n3,2\n", "r:0.5 -1 2", {0}},
    {"t,r\n1600000000,0.5\n1600000007,-1\n1600000007,2\n", "r:0.5 -1 2", {0}},
    {"Date,r\n45000,0.5\n45001,-1\n45004,2\n", "r:0.5 -1 2", {0}},
    {"rank,size\n1,90\n2,40\n3,7\n", "size:90 40 7", {0}},
    /* Totals, footers and second tables. */
    {"d,r\n1/1/20,0.5\n1/2/20,-1\nTotal,-0.5\n", "r:0.5 -1; line 4" TOTAL, {0}},
    {"1/1/20,0.5\n1/2/20,-1\n2020 Total,-0.5\n1/1/21,2\n", ":0.5 -1 2; line 3" TOTAL, {0}},
    {"1/1/20,0.5\n1/2/20,-1\nMean,-0.25\nSpread,1\n", ":0.5 -1; lines 3-4" TOTAL, {0}},
    {"1/1/20,10.25\n1/2/20,-1.5\n,8.75\n1/3/20,2\n", ":10.25 -1.5 2; line 3" TOTAL, {0}},
    {"1/1/20,10.25\n,-1.5\n1/3/20,2\n,3\n", ":10.25 -1.5 2 3", {0}},
    {DESKS "Toplam,967.42\n", "r:1200.55 -310.25 77.12; line 5" TOTAL, {0}},
    {DESKS "Total A,967.43\nD,5.5\n", "r:1200.55 -310.25 77.12 5.5; line 5" TOTAL, {0}},
    {DESKS "D,2100.07\nEurope,3067.49\nE,5.5\n",
     "r:1200.55 -310.25 77.12 2100.07 5.5; line 6" TOTAL,
     {0}},
    {DESKS "Total SA,5.5\n", "r:1200.55 -310.25 77.12 5.5", {0}},
    {"900.25\n-900.25\n731.17\n731.17\n5\n", ":900.25 -900.25 731.17 731.17 5", {0}},
    {"1200.55\n-310.25\n77.12\n\n967.42\n", ":1200.55 -310.25 77.12; line 5" TOTAL, {0}},
    {"100,ok\n0,ok\n200,ok\n300,total loss\n", ":100 0 200 300", {0}},
    {"1\n-1\n2\n1\n3\n", ":1 -1 2 1 3", {0}},
    {"0.5\n-1\n\nCopyright 2024\n", ":0.5 -1; line 4" FOOTER, {0}},
    {MONTHS "\nSource: FRED, 2024\n", ":0.5 -1 2; line 5" FOOTER, {0}},
    {"0.5\n# 1.5\n-1\n", ":0.5 -1", {0}},
    {",r\n" MONTHS "\nYears\n,r\n2020,1.5\n",
     "r:0.5 -1 2; lines 6-8" SECOND,
     {.skip_missing = true}},
    {"d,r\n" EIGHT_DAYS "\n2020,1.5\n", "r:1 2 3 4 5 6 7 9; line 11" SECOND, {0}},
    {"d,r\n" EIGHT_DAYS "d,r\n" EIGHT_DAYS, "r:1 2 3 4 5 6 7 9; lines 10-18" SECOND, {0}},
    {"d,r\n" MONTHS "d,r\n202004,3\n", "r:0.5 -1 2 3; line 5: the header again", {0}},
    {DESKS "\nLast year\ndesk,r\nA,1.5\n", "r:1200.55 -310.25 77.12; lines 6-8" SECOND, {0}},
    /* Returns, and the order of time. */
    {"time,p\n1991.7,4\n1991.6,2\n1991.4,1\n", "p:1 2", {DIFF, COLUMN("p")}},
    {"100\n110\n.\n99\n", ":0.1 -0.1 skipped 1 from 3", {.returns = RETURNS_SIMPLE}},
    {"1\n2.718281828459045\n", ":1", {.returns = RETURNS_LOG}},
    {"20200103,4.0\n20200102,2\n20200101,1\n", ":1@2 2@1", {DIFF, EACH}},
    {"1/2/21,4\n13/1/21,2\n31/12/20,1\n", ":1 2", {DIFF}},
    {"2/1/21,4\n1/13/21,2\n12/31/20,1\n", ":1 2", {DIFF}},
    {"\"Jan 4, 2021\",4\n\"Dec 31, 2020\",2\n\"Dec 9, 2020\",1\n", ":1 2", {DIFF}},
    {"3-Jan-00,4\n31-Dec-99,2\n30-Dec-99,1\n", ":1 2", {DIFF}},
    {"4. Mai 2020;4\n9. M\u00E4rz 2020;2\n30. Jan 2020;1\n", ":1 2", {DIFF}},
    {"2021Q1,4\n2020Q4,2\n2020Q3,1\n", ":1 2", {DIFF}},
    {"23:59:58,1\n23:59:59.5,2\n00:00:01,4\n", ":1 2", {DIFF}},
    {"1/1/20 1:00 PM,4\n1/1/20 12:30 PM,2\n1/1/20 11:00 AM,1\n", ":1 2", {DIFF}},
    {"2020-10-25T02:30+02:00,1\n2020-10-25T02:00+01:00,2\n2020-10-25T01:30Z,4\n", ":1 2", {DIFF}},
    {"2020.01.02,09:32,4\n2020.01.02,09:31,2\n2020.01.02,09:30,1\n", ":1 2", {DIFF}},
    {"1/2/20,4\n1/2/20,2\n1/1/20,1\n", ":1@3 2@2 4@1", {EACH}},
    {"1/3/20,4\n1/1/20,2\n1/2/20,1\n", ":4 2 1", {0}},
};

static const sample refused[] = {
    {"", "no numbers", {0}},
    {"r\n", "no numbers", {0}},
    {"#DIV/0!\n0.5\n-1\n", "line 1: '#DIV/0!'", {0}},
    {"0.5x\n0.5\n-1\n", "line 1: '0.5x'", {0}},
    {"1.2.3\n0.5\n-1\n", "line 1: '1.2.3'", {0}},
    {"0.5\nr\n0.5\n-1\n", "line 2: 'r'", {0}},
    {"0.5\r\n\r\n1e999\r\n", "line 3: '1e999'", {0}},
    {"2020-01-01,oops\n2020-01-02,0.5\n", "line 1, column 2: 'oops'", {0}},
    {"d,r\n1/1/20,0.5\n1/2/20,0.5\n1/3/20,1,5\n", "line 4 has 3 cells", {.skip_missing = true}},
    {"1 0.5 0.7\n2 0.5\n3 0.5 0.7\n", "line 2 has 2 cells", {COLUMN("2")}},
    {"0.5\n1.5\n2.5\n0,5\n", "line 4: '0,5' has a decimal comma", {.skip_missing = true}},
    {"d,r\n1/1/20,0,5\n1/2/20,-1,5\n", "whether a comma cuts numbers in two", {COLUMN("r")}},
    {"d,r,n\n1/1/20,0.5,\"a\n1/2/20,1.5,\"b\"\n", "line 2 opens a quote", {0}},
    {"0.5\n\"1.5\n2.5\n", "line 2 opens a quote", {0}},
    {"\uFF10\uFF0E\uFF15\n0.5\n", "line 1: ", {0}},
    {"claims\n<500\n<500\n700\n", "line 2: '<500' is not a finite number", {0}},
    {"claims\nEUR 500\nEUR 600\n" FIVE_ROWS, "line 2: 'EUR 500' could be a column's name", {0}},
    {"0.5\n-1\nabout 500\n", "line 3: 'about 500' is not a finite number", {0}},
    {MANY_ROWS "oops\n0.5\n", "line 21: 'oops' is not a number; if it marks a missing", {0}},
    {"0.5\n-\n1.5\n", "line 2: '-' is not a number", {0}},
    {"0.5\ninf\n", "line 2: 'inf' is not a finite number", {0}},
    {"r,w\n0.5,-2\n", "line 2: the weight -2 is negative", {.weights = "w"}},
    {"p\n2.5\n0\n1.5\n", "line 3 (p): a price of 0 has no return", {.returns = RETURNS_LOG}},
    {"1e-300\n1e300\n", "line 2: its return is too large", {.returns = RETURNS_SIMPLE}},
    {"\x93NUMPY\x01......................", "NumPy", {.raw = true}},
    {"\x1F\x8B\x08\x08......", "gzip data is damaged", {0}},
    /* Rows that may not be data. */
    {"d,a,b\n1/1/20,0.5,7.5\n1/2/20,7.5\n1/3/20,0.5,7.5\n", "line 3 has 2 cells", {COLUMN("a")}},
    {DESKS "\nStd dev,5.5\n", "line 6 is named like a summary", {0}},
    {DESKS "Total,5.5\n", "line 5 is named like a summary", {0}},
    {MONTHS ",0.7\n", "line 4 is the only row without a date", {0}},
    {MONTHS "202004,1\n2020,0.7\n202101,1\n", "line 5: '2020' is no date or index like", {0}},
    {MONTHS "Other,0.7\n", "line 4: 'Other' is no date or index like", {0}},
    {MANY_ROWS "\nYears\n0.5\n", "line 22: 'Years' breaks the table", {.skip_missing = true}},
    {EIGHT_DAYS "\n" EIGHT_DAYS, "line 10: '1/1/20' starts again", {0}},
    /* Dates that cannot be ordered. */
    {"1/1/20,1\n1/15/20,2\n1/14/20,4\n", "line 3: '1/14/20' is out of order after line 2", {DIFF}},
    {"1/2/2020,1\n2/1/2020,2\n",
     "line 2: '2/1/2020' and the dates above it run forwards or",
     {DIFF}},
    {"2020-01-01,1\n2020-01-01,2\n", "line 2: '2020-01-01' is the date of line 1 too", {DIFF}},
    {"2020-01-01,1\n2020-13-45,2\n", "line 2: '2020-13-45' is no date", {EACH}},
    {"Date,p\n5 sty 2020,1\n6 sty 2020,2\n", "line 2: '5 sty 2020' is no date", {DIFF}},
    /* Ambiguities. */
    {"Report 2020\n\nA 5\nB 7\nC 2\n", "line 1: '2020' could be a column's name", {0}},
    {"people,area\n900,1.5\n400,2.5\n70,0.5\n", "@1  people", {0}},
    {"unknown,0.4\n1/1/20,0.5\n1/2/20,-1\n", "line 1: '0.4' could be a column's name", {0}},
    {"d,r\n,4\n1/1/20,5\n1/2/20,7\n", "line 2: '4' could be a column's name", {0}},
    {"r\nabout 0.5\n1.5\n", "--header 2 for a name, or --header 1 for data", {0}},
    {"size,rank\n90,1\n40,2\n7,3\n", "2 columns hold numbers", {0}},
    {"987\n12\n" FOUR(FOUR("1.234\n-12.345\n")), "line 3: '1.234' has a decimal mark or", {0}},
    {"d,open,close\n1/1/20,0.5,1.5\n", "@2  open\n  @3  close", {0}},
    {"id,r\n7,0.5x\n3,1.5x\n", "2 columns hold numbers", {0}},
    {"i,r\n1,a\n2,b\n3,c\n", "no column looks like data", {0}},
    {"1,5\n2,7\n", "line 1: '1,5' could be one number or two", {0}},
    {"\"1,234\"\n987\n", "line 1: '1,234' has a decimal mark or a thousands", {0}},
    {"d;r\n1.1.20;987\n2.1.20;1.234\n", "line 3, column 2 (r): '1.234' has a decimal mark or", {0}},
    {"2020\n" MANY_ROWS, "line 1: '2020' could be a column's name", {0}},
    {"a,a\n0.5,1.5\n", "could mean @1 or @2", {COLUMN("a")}},
    {",0,1\n0,0.5,1.5\n1,0.5,1.5\n2,0.5,1.5\n", "could mean @1 or @3", {COLUMN("1")}},
    {MANY_ROWS, "is text", {.raw = true}},
};

/* The first series as "name:value*weight@line ...", and what was left out that deserves a note. */
static void describe(const series_set *set, problem *text)
{
    const series *s = set->series;
    text->text[0] = '\0';
    problem_add(text, "%s:", s->name);
    for (size_t i = 0; i < s->count; i++) {
        problem_add(text, i ? " %.15g" : "%.15g", s->values[i]);
        if (s->weights)
            problem_add(text, "*%g", s->weights[i]);
        if (s->ends)
            problem_add(text, "@%zu", s->ends[i].line);
    }
    if (s->skipped)
        problem_add(text, " skipped %zu from %zu", s->skipped, s->first_skipped_line);
    for (const omission *o = set->left_out.by_reason; o < set->left_out.by_reason + OMIT_REASONS;
         o++)
        if (o->notable)
            problem_add(text, "; %s: %s", o->what, o->why);
}

/* Describes the first series, or gives the message. */
static bool read_bytes(const char *bytes, size_t size, const read_options *options, problem *result)
{
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    rewind(file);
    series_set set;
    const bool good = series_read(file, options, &set, result);
    if (good)
        describe(&set, result);
    series_set_free(&set);
    fclose(file);
    return good;
}

static void expect_refusal(const char *bytes, size_t size, const read_options *options,
                           const char *part)
{
    problem result;
    const bool good = read_bytes(bytes, size, options, &result);
    ck_assert_msg(!good && strstr(result.text, part), "wanted \"%s\", got \"%.200s\"", part,
                  result.text);
}

START_TEST(reads_the_right_values)
{
    const sample *s = &readable[_i];
    problem result;
    const bool good = read_bytes(s->text, strlen(s->text), &s->options, &result);
    ck_assert_str_eq(result.text, s->expected);
    ck_assert(good);
}
END_TEST

START_TEST(names_the_trouble)
{
    const sample *s = &refused[_i];
    expect_refusal(s->text, strlen(s->text), &s->options, s->expected);
}
END_TEST

START_TEST(refuses_utf16)
{
    static const char text[] = {'\xFF', '\xFE', '1', 0, '\n', 0};
    expect_refusal(text, sizeof text, &(read_options){0}, "UTF-16");
}
END_TEST

START_TEST(holds_to_the_line_limit)
{
    static char text[4 * MAX_LINE];
    problem result;
    memset(text, 'x', sizeof text);
    expect_refusal(text, sizeof text, &(read_options){0}, "line 1 is longer than the limit");
    stpcpy(text + MAX_LINE + 1, "\n0.5\n");
    expect_refusal(text, strlen(text), &(read_options){0}, "line 1 is longer than the limit");
    stpcpy(text + MAX_LINE, "\nr\n0.5\n");
    ck_assert(read_bytes(text, strlen(text), &(read_options){0}, &result));
    ck_assert_str_eq(result.text, "r:0.5");
}
END_TEST

/* Far past the preview, with CRLF split by every kind of boundary. */
START_TEST(counts_lines_of_a_long_file)
{
    enum { LINES = 800000, LENGTH = 5 };
    static char text[LINES * LENGTH + 4];
    char *end = text;
    for (int i = 0; i < LINES; i++)
        end = stpcpy(end, "0.5\r\n");
    end = stpcpy(end, "1,x");
    expect_refusal(text, (size_t)(end - text), &(read_options){0}, "line 800001: '1,x'");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("reader");
    TCase *tests = tcase_create("reader");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, reads_the_right_values, 0, TEST_COUNT(readable));
    tcase_add_loop_test(tests, names_the_trouble, 0, TEST_COUNT(refused));
    tcase_add_test(tests, refuses_utf16);
    tcase_add_test(tests, holds_to_the_line_limit);
    tcase_add_test(tests, counts_lines_of_a_long_file);
    suite_add_tcase(suite, tests);
    return suite;
}
