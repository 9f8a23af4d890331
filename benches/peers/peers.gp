\\ The peers in PARI/GP. Each prints an answer, as playcount would.

\\ The chocolate recurrence, bottom-up, with both symmetries and stepped binomials.
bars(rows, columns) = {
  my(A = matrix(columns, columns), total, size, width, moves, ways);
  A[1, 1] = 1;
  for(m = 1, rows, for(n = max(m, 2), columns,
    total = 0; moves = m * n - 2;
    for(turned = 0, m != n,
      [size, width] = if(turned, [n, m], [m, n]);
      ways = binomial(moves, width - 1);
      for(i = 1, size \ 2,
        total += ways * (A[i, width] * A[size - i, width]) << (2 * i != size);
        if(2 * (i + 1) <= size,
          ways = ways * prod(k = 0, width - 1, moves - i * width + 1 - k)
            \ prod(k = 0, width - 1, i * width + k))));
    A[m, n] = A[n, m] = total << (m == n)));
  A;
}

chocolate(n) = print(bars(n, n)[n, n]);
chocolate_squares(last) = my(A = bars(last, last)); for(n = 0, last, print(n, " ", if(n, A[n, n], 1)));
chocolate_two_rows(last) = my(A = bars(2, last)); for(n = 0, last, print(n, " ", if(n, A[2, n], 1)));
sprouts(n) = print(n^(n - 2));
merge(n) = print(((n - 1)!^2 * n) >> (n - 1));
catalan(n) = print(binomial(2 * n, n) \ (n + 1));
catalan_table(last) = my(t = 1); for(n = 0, last, print(n, " ", t); t = t * (4 * n + 2) \ (n + 2));
merge_table(last) = my(t = 1); for(n = 1, last, print(n, " ", t); t *= n * (n + 1) / 2);
