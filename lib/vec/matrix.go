package vec

// Block is the number of columns that a matrix product makes at a time. The
// width of a product is a multiple of it.
const Block = 64

// tileRows is the number of rows that share one pass over the weights.
const tileRows = 4

// Matrix is a view of rows that lie Stride elements apart.
type Matrix[T any] struct {
	Data               []T
	Rows, Cols, Stride int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix[T any](rows, cols int) Matrix[T] {
	return Matrix[T]{make([]T, rows*cols), rows, cols, cols}
}

// Resize gives the matrix a new shape, reusing its memory. What it then holds is arbitrary.
func (m *Matrix[T]) Resize(rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]T, 2*rows*cols)
	}
	*m = Matrix[T]{m.Data[:rows*cols], rows, cols, cols}
}

// Row returns one row.
func (m Matrix[T]) Row(i int) []T { return m.Data[i*m.Stride:][:m.Cols] }

// Slice is a view of n rows.
func (m Matrix[T]) Slice(first, n int) Matrix[T] {
	return Matrix[T]{m.Data[min(first*m.Stride, len(m.Data)):], n, m.Cols, m.Stride}
}

// Columns is a view of n columns.
func (m Matrix[T]) Columns(first, n int) Matrix[T] {
	return Matrix[T]{m.Data[first:], m.Rows, n, m.Stride}
}

func (m Matrix[T]) valid() bool {
	return m.Rows == 0 || m.Stride >= 0 && (m.Rows-1)*m.Stride+m.Cols <= len(m.Data)
}

// MulAdd adds the product of a and b to c.
func MulAdd(c, a, b Matrix[float32]) {
	require(a.valid() && a.Rows == c.Rows && a.Cols == b.Rows)
	mulAdd(c, a.Data, a.Stride, 1, b)
}

// MulAddTransposed adds the product of a's transpose and b to c.
func MulAddTransposed(c, a, b Matrix[float32]) {
	require(a.valid() && a.Cols == c.Rows && a.Rows == b.Rows)
	mulAdd(c, a.Data, 1, a.Stride, b)
}

// mulAdd finds element (i, k) of the left factor at a[i*down+k*across].
func mulAdd(c Matrix[float32], a []float32, down, across int, b Matrix[float32]) {
	require(c.valid() && b.valid() && c.Cols == b.Cols && c.Cols%Block == 0)
	if cpu < avx2 || b.Rows == 0 {
		for i := range c.Rows {
			for k := range b.Rows {
				Axpy(c.Row(i), a[i*down+k*across], b.Row(k))
			}
		}
		return
	}
	one, many := mulAdd1AVX2, mulAdd4AVX2
	if cpu == avx512 {
		one, many = mulAdd1AVX512, mulAdd4AVX512
	}
	for j := 0; j < c.Cols; j += Block {
		for i := 0; i < c.Rows; {
			kernel, rows := many, tileRows
			if c.Rows-i < tileRows {
				kernel, rows = one, 1
			}
			kernel(&c.Data[i*c.Stride+j], c.Stride, &a[i*down], down, across, &b.Data[j], b.Stride, b.Rows)
			i += rows
		}
	}
}

// Reset is Resize to a matrix of zeros.
func (m *Matrix[T]) Reset(rows, cols int) {
	m.Resize(rows, cols)
	clear(m.Data)
}
