#include "items/rules/simplex.h"

#include <string.h>

#define TOLERANCE 1e-10
#define PIVOTS_FOR_EACH_VARIABLE 20

/* Variables are numbered with the processes first, and then what is left of each good. */
typedef struct Tableau
{
	double *cells, *stock;
	size_t rows, columns;
	size_t *row_variables, *column_variables;
} Tableau;

static double *row_of(const Tableau *tableau, size_t row)
{
	return tableau->cells + row * tableau->columns;
}

/* `columns` if none gains. */
static size_t most_gainful_column(const Tableau *tableau)
{
	const double *losses = row_of(tableau, tableau->rows);
	size_t best = tableau->columns;
	for (size_t column = 0; column < tableau->columns; column++)
		if (losses[column] < -TOLERANCE && (best == tableau->columns || losses[column] < losses[best]))
			best = column;
	return best;
}

/* `rows` if nothing runs out. */
static size_t first_row_to_run_out(const Tableau *tableau, size_t column)
{
	size_t best = tableau->rows;
	double least = 0;
	for (size_t row = 0; row < tableau->rows; row++)
	{
		double taken = row_of(tableau, row)[column];
		if (taken > TOLERANCE && (best == tableau->rows || tableau->stock[row] / taken < least))
		{
			best = row;
			least = tableau->stock[row] / taken;
		}
	}
	return best;
}

static void pivot(Tableau *tableau, size_t pivot_row, size_t pivot_column)
{
	double *source = row_of(tableau, pivot_row), divisor = source[pivot_column];
	source[pivot_column] = 1;
	for (size_t column = 0; column < tableau->columns; column++)
		source[column] /= divisor;
	tableau->stock[pivot_row] /= divisor;
	for (size_t row = 0; row <= tableau->rows; row++)
	{
		double *target = row_of(tableau, row), factor = target[pivot_column];
		if (row == pivot_row || factor == 0)
			continue;
		target[pivot_column] = 0;
		for (size_t column = 0; column < tableau->columns; column++)
			target[column] -= factor * source[column];
		tableau->stock[row] -= factor * tableau->stock[pivot_row];
	}
	size_t leaving = tableau->row_variables[pivot_row];
	tableau->row_variables[pivot_row] = tableau->column_variables[pivot_column];
	tableau->column_variables[pivot_column] = leaving;
}

static void read_mix(const Tableau *tableau, size_t column, double *runs)
{
	memset(runs, 0, tableau->columns * sizeof *runs);
	if (tableau->column_variables[column] < tableau->columns)
		runs[tableau->column_variables[column]] = 1;
	for (size_t row = 0; row < tableau->rows; row++)
		if (tableau->row_variables[row] < tableau->columns && row_of(tableau, row)[column] < -TOLERANCE)
			runs[tableau->row_variables[row]] = -row_of(tableau, row)[column];
}

bool rift_find_endless_gain(RiftArena *arena, double *table, size_t rows, size_t columns, double *runs)
{
	Tableau tableau = {table,   RIFT_NEW(arena, double, rows + 1), rows,
	                   columns, RIFT_NEW(arena, size_t, rows),     RIFT_NEW(arena, size_t, columns)};
	for (size_t column = 0; column < columns; column++)
		tableau.column_variables[column] = column;
	for (size_t row = 0; row < rows; row++)
	{
		tableau.row_variables[row] = columns + row;
		/* An uneven stock to start with avoids ties, on which the method can go round for ever. */
		tableau.stock[row] = 1 + (double)(row * 2654435761U % 1000003) / 1000003;
	}
	for (size_t step = 0; step < PIVOTS_FOR_EACH_VARIABLE * (rows + columns); step++)
	{
		size_t column = most_gainful_column(&tableau);
		if (column == columns)
			break;
		size_t row = first_row_to_run_out(&tableau, column);
		if (row == rows)
		{
			read_mix(&tableau, column, runs);
			return true;
		}
		pivot(&tableau, row, column);
	}
	return false;
}
