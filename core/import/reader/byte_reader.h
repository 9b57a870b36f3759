#pragma once

#include "core/import/require.h"

#include <QByteArrayView>

#include <bit>
#include <cstring>
#include <utility>

namespace celsmith {

/// Reads little-endian data from the front, and refuses to go past its end.
class ByteReader {
public:
    explicit ByteReader(QByteArrayView bytes) : m_bytes(bytes) {}

    QByteArrayView take(size_t size) {
        require(size <= left(), "it is cut short or damaged");
        return m_bytes.sliced(qsizetype(std::exchange(m_position, m_position + size)), qsizetype(size));
    }

    template <typename T>
    T read() {
        static_assert(std::endian::native == std::endian::little);
        T value;
        std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
        return value;
    }

    size_t position() const { return m_position; }
    size_t left() const { return size_t(m_bytes.size()) - m_position; }

private:
    QByteArrayView m_bytes;
    size_t m_position = 0;
};

} // namespace celsmith
