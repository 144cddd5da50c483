# Sums up the F in several reports of score.
$1 == "TOTAL" { f[++n] = $NF; sum += $NF }
END {
	for (i = 1; i <= n; i++) squares += (f[i] - sum / n) ^ 2
	printf "\nmean F %.2f", sum / n
	if (n > 1) printf ", standard deviation %.2f over %d seeds", sqrt(squares / (n - 1)), n
	print ""
}
