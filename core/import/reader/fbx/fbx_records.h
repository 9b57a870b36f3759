#pragma once

#include <QByteArray>

#include <variant>
#include <vector>

namespace celsmith {

/// A list of numbers, left as it is stored until it is needed.
struct FbxArray {
    char type = 0; ///< Of the binary form; 0 for text.
    size_t count = 0;
    bool isDeflated = false;
    QByteArrayView bytes;
};

/// One record of an FBX file, binary or text. It points into the file's bytes.
struct FbxRecord {
    /// An empty one if there is none.
    const FbxRecord& child(QByteArrayView childName) const;
    // Each gives nothing, or 0, for a value that is absent or of another kind.
    QByteArrayView text(size_t index = 0) const;
    qint64 whole(size_t index = 0) const;
    double number(size_t index = 0) const;
    std::vector<double> numbers() const;

    QByteArrayView name;
    std::vector<std::variant<qint64, double, QByteArrayView, FbxArray>> values;
    std::vector<FbxRecord> children;
};

bool isBinaryFbx(QByteArrayView bytes);
/// Gives a record that holds those at the top. Throws on damaged data.
FbxRecord parseFbx(QByteArrayView bytes);

} // namespace celsmith
