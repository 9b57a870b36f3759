#pragma once

#include "core/import/reader/fbx/fbx_records.h"

#include <QString>

#include <glm/glm.hpp>

#include <map>

namespace celsmith {

/// An object of an FBX file, with its links to others in the file's order.
struct FbxObject {
    struct Link {
        const FbxObject* object;
        QByteArrayView property; ///< Of the parent; empty for a link to it as a whole.
    };

    /// The record of a property, from the object or else the template of its kind; or null.
    const FbxRecord* property(QByteArrayView propertyName) const;
    double number(QByteArrayView propertyName, double fallback) const;
    glm::dvec3 vector(QByteArrayView propertyName, glm::dvec3 fallback) const;
    /// The children of a kind such as `Deformer`, and perhaps a subtype such as `Skin`.
    std::vector<const FbxObject*> childrenOf(QByteArrayView kind, QByteArrayView wantedSubtype = {}) const;
    QByteArrayView subtype() const { return record->text(2); }

    const FbxRecord* record = nullptr;
    const FbxRecord* defaults = nullptr;
    QString name;
    std::vector<Link> children;
    std::vector<Link> parents;
};

/// The objects of an FBX file of version 7.1 or later. The bytes must outlive it. Throws on damaged data.
class FbxDocument {
public:
    explicit FbxDocument(QByteArrayView bytes);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    const FbxObject& root() const { return m_objects.at(0); }
    /// In the file's order.
    std::vector<const FbxObject*> objectsOf(QByteArrayView kind) const;

    double metresInUnit = 0.01;
    double ticksASecond = 46'186'158'000;
    bool isFromBlender = false;
    /// Whether a curve's slopes are written as the whole numbers that have their bits.
    bool hasSlopesAsBits = false;

private:
    FbxRecord m_top;
    std::map<qint64, FbxObject> m_objects;
};

} // namespace celsmith
