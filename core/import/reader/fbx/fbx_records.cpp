#include "core/import/reader/fbx/fbx_records.h"

#include "core/import/reader/byte_reader.h"

#include <QtEndian>

#include <span>

namespace celsmith {
namespace {

constexpr int deepestRecord = 64;

size_t sizeOfItem(char type) {
    return type == 'd' || type == 'l' ? 8 : type == 'f' || type == 'i' ? 4 : 1;
}

class BinaryFbxParser : public ByteReader {
public:
    explicit BinaryFbxParser(QByteArrayView bytes) : ByteReader(bytes) {
        take(22);
        require(read<quint8>() == 0, "it is a big-endian FBX; export it again");
        m_hasWideOffsets = read<quint32>() >= 7500;
    }

    /// Up to a record of zeros, or to `end`.
    void readChildren(FbxRecord& parent, size_t end, int depth) {
        require(depth < deepestRecord, "its records are nested too deeply");
        while (position() < end) {
            const size_t recordEnd = offset();
            const size_t valueCount = offset();
            offset(); // The length of the values.
            const QByteArrayView name = take(read<quint8>());
            if (recordEnd == 0) {
                return;
            }
            FbxRecord& record = parent.children.emplace_back(name);
            for (size_t i = 0; i < valueCount; ++i) {
                readValue(record);
            }
            readChildren(record, recordEnd, depth + 1);
            take(recordEnd - position());
        }
    }

private:
    size_t offset() { return m_hasWideOffsets ? read<quint64>() : read<quint32>(); }

    void readValue(FbxRecord& record) {
        const char type = read<char>();
        if (type == 'C' || type == 'B' || type == 'Z') {
            record.values.emplace_back(qint64(read<quint8>()));
        } else if (type == 'Y' || type == 'I' || type == 'L') {
            record.values.emplace_back(type == 'Y' ? read<qint16>() : type == 'I' ? read<qint32>() : read<qint64>());
        } else if (type == 'F' || type == 'D') {
            record.values.emplace_back(type == 'F' ? read<float>() : read<double>());
        } else if (type == 'S' || type == 'R') {
            record.values.emplace_back(take(read<quint32>()));
        } else {
            require(QByteArrayView("dlfibc").contains(type), "it is damaged: a value is of an unknown kind");
            record.values.emplace_back(FbxArray{type, read<quint32>(), read<quint32>() != 0, take(read<quint32>())});
        }
    }

    bool m_hasWideOffsets = false;
};

/// `Name: value, value { children }`, with `*count { a: 1,2,3 }` for a list.
class TextFbxParser {
public:
    explicit TextFbxParser(QByteArrayView bytes) : m_rest(bytes) {}

    void readChildren(FbxRecord& parent, int depth) {
        require(depth < deepestRecord, "its records are nested too deeply");
        for (skipBlanks(); !m_rest.isEmpty(); skipBlanks()) {
            if (skip('}')) {
                return;
            }
            if (skip('{')) {
                require(!parent.children.empty(), "it is not FBX, or is damaged");
                readChildren(parent.children.back(), depth + 1);
            } else if (skip('"')) {
                addValue(parent, takeThrough('"'));
            } else if (skip('*')) {
                takeThrough('{');
                const QByteArrayView list = takeThrough('}');
                addValue(parent, FbxArray{.bytes = list.sliced(list.indexOf(':') + 1)});
            } else if (const QByteArrayView word = takeWord(); skip(':')) {
                parent.children.emplace_back(word);
            } else {
                bool isWhole = false;
                const qint64 whole = word.toLongLong(&isWhole);
                // A lone letter stands for its code, as in the binary form.
                const bool isLetter = word.size() == 1 && !isWhole;
                isWhole || isLetter ? addValue(parent, isLetter ? qint64(word.front()) : whole)
                                    : addValue(parent, word.toDouble());
            }
        }
        require(depth == 0, "it is cut short");
    }

private:
    static void addValue(FbxRecord& parent, const auto& value) {
        require(!parent.children.empty(), "it is not FBX, or is damaged");
        parent.children.back().values.emplace_back(value);
    }

    static bool isBlank(char letter) { return letter == ',' || uchar(letter) <= ' '; }

    QByteArrayView take(qsizetype size) { return std::exchange(m_rest, m_rest.sliced(size)).first(size); }
    bool skip(char letter) { return m_rest.startsWith(letter) && !take(1).isEmpty(); }

    QByteArrayView takeThrough(char end) {
        require(m_rest.contains(end), "it is cut short");
        return take(m_rest.indexOf(end) + 1).chopped(1);
    }

    QByteArrayView takeWord() {
        const auto ends = [](char letter) { return isBlank(letter) || QByteArrayView(":{};").contains(letter); };
        return take(std::ranges::find_if(m_rest, ends) - m_rest.begin());
    }

    void skipBlanks() {
        do {
            take(std::ranges::find_if_not(m_rest, isBlank) - m_rest.begin());
        } while (m_rest.startsWith(';') && !take(std::ranges::find(m_rest, '\n') - m_rest.begin()).isEmpty());
    }

    QByteArrayView m_rest;
};

template <typename T>
const T* valueAs(const FbxRecord& record, size_t index) {
    return index < record.values.size() ? std::get_if<T>(&record.values[index]) : nullptr;
}

std::vector<double> numbersInBinary(const FbxArray& array) {
    QByteArray inflated;
    if (array.isDeflated) {
        const auto size = qToBigEndian(quint32(array.count * sizeOfItem(array.type)));
        inflated = qUncompress(QByteArray(reinterpret_cast<const char*>(&size), sizeof(size)).append(array.bytes));
    }
    ByteReader items(array.isDeflated ? inflated : array.bytes);
    std::vector<double> numbers;
    numbers.reserve(std::min(array.count, items.left()));
    for (size_t i = 0; i < array.count; ++i) {
        numbers.push_back(array.type == 'd'   ? items.read<double>()
                          : array.type == 'f' ? double(items.read<float>())
                          : array.type == 'l' ? double(items.read<qint64>())
                          : array.type == 'i' ? double(items.read<qint32>())
                                              : double(items.read<quint8>()));
    }
    return numbers;
}

} // namespace

const FbxRecord& FbxRecord::child(QByteArrayView childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

QByteArrayView FbxRecord::text(size_t index) const {
    const auto* value = valueAs<QByteArrayView>(*this, index);
    return value ? *value : QByteArrayView();
}

qint64 FbxRecord::whole(size_t index) const {
    const auto* value = valueAs<qint64>(*this, index);
    return value ? *value : 0;
}

double FbxRecord::number(size_t index) const {
    const auto* value = valueAs<double>(*this, index);
    return value ? *value : double(whole(index));
}

std::vector<double> FbxRecord::numbers() const {
    const auto* array = valueAs<FbxArray>(*this, 0);
    if (array && array->type != 0) {
        return numbersInBinary(*array);
    }
    std::vector<double> numbers;
    for (const auto item : (array ? array->bytes.trimmed() : QByteArrayView()) | std::views::split(',')) {
        numbers.push_back(QByteArrayView(item.begin(), item.end()).trimmed().toDouble());
    }
    return numbers;
}

bool isBinaryFbx(QByteArrayView bytes) {
    return bytes.startsWith("Kaydara FBX Binary");
}

FbxRecord parseFbx(QByteArrayView bytes) {
    FbxRecord top;
    if (isBinaryFbx(bytes)) {
        BinaryFbxParser(bytes).readChildren(top, size_t(bytes.size()), 0);
    } else {
        TextFbxParser(bytes.startsWith("\xef\xbb\xbf") ? bytes.sliced(3) : bytes).readChildren(top, 0);
    }
    return top;
}

} // namespace celsmith
