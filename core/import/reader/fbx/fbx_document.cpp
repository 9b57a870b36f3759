#include "core/import/reader/fbx/fbx_document.h"

#include "core/import/reader/byte_reader.h"

#include <QRegularExpression>

#include <span>

namespace celsmith {
namespace {

constexpr int oldestFbxVersion = 7100;
/// A property's record holds its name, two types and its flags first.
constexpr size_t firstPropertyValue = 4;

/// From the first bytes, since older versions cannot even be parsed as newer ones are. 0 if it is not stated.
int fbxVersionOf(QByteArrayView bytes) {
    if (isBinaryFbx(bytes)) {
        ByteReader header(bytes);
        header.take(23);
        return header.read<qint32>();
    }
    static const QRegularExpression stated(R"(FBXVersion:\s*(\d{4}))");
    static const QRegularExpression inComment(R"(^; FBX (\d)\.(\d))");
    const QString start = QString::fromLatin1(bytes.left(4096));
    const auto comment = inComment.match(start);
    const auto version = stated.match(start);
    return version.hasMatch() ? version.captured(1).toInt()
                              : comment.captured(1).toInt() * 1000 + comment.captured(2).toInt() * 100;
}

/// The text form is `Kind::name`, and the binary form `name`, two marks and `Kind`.
QString bareName(QByteArrayView stored) {
    const qsizetype marks = stored.indexOf(QByteArrayView("\0\1", 2));
    const qsizetype colons = stored.indexOf("::");
    return QString::fromUtf8(marks >= 0 ? stored.first(marks) : colons >= 0 ? stored.sliced(colons + 2) : stored);
}

/// A kind has one template, for the first subtype that the file holds.
const FbxRecord* templateOf(const FbxRecord& top, const FbxRecord& object) {
    for (const FbxRecord& kind : top.child("Definitions").children) {
        const FbxRecord& defaults = kind.child("PropertyTemplate");
        if (kind.text() == object.name &&
            (object.name != "NodeAttribute" || defaults.text().endsWith(object.text(2)))) {
            return &defaults;
        }
    }
    return nullptr;
}

} // namespace

const FbxRecord* FbxObject::property(QByteArrayView propertyName) const {
    for (const FbxRecord* holder : {record, defaults}) {
        // The last of a name counts.
        const auto properties =
            (holder ? holder->child("Properties70").children : std::span<const FbxRecord>()) | std::views::reverse;
        const auto found = std::ranges::find(properties, propertyName, [](const FbxRecord& it) { return it.text(); });
        if (found != properties.end() && found->values.size() > firstPropertyValue) {
            return &*found;
        }
    }
    return nullptr;
}

double FbxObject::number(QByteArrayView propertyName, double fallback) const {
    const FbxRecord* found = property(propertyName);
    return found ? found->number(firstPropertyValue) : fallback;
}

glm::dvec3 FbxObject::vector(QByteArrayView propertyName, glm::dvec3 fallback) const {
    const FbxRecord* found = property(propertyName);
    return found ? glm::dvec3(found->number(firstPropertyValue), found->number(firstPropertyValue + 1),
                              found->number(firstPropertyValue + 2))
                 : fallback;
}

std::vector<const FbxObject*> FbxObject::childrenOf(QByteArrayView kind, QByteArrayView wantedSubtype) const {
    std::vector<const FbxObject*> found;
    for (const auto& [child, linked] : children) {
        if (linked.isEmpty() && child->record->name == kind &&
            (wantedSubtype.isEmpty() || child->subtype() == wantedSubtype)) {
            found.push_back(child);
        }
    }
    return found;
}

FbxDocument::FbxDocument(QByteArrayView bytes) {
    const int version = fbxVersionOf(bytes);
    if (version > 0 && version < oldestFbxVersion) {
        refuse(QString("it is FBX %1.%2, which is older than 7.1; export it again as FBX 2011 or later")
                   .arg(version / 1000)
                   .arg(version / 100 % 10));
    }
    m_top = parseFbx(bytes);
    const FbxRecord& header = m_top.child("FBXHeaderExtension");
    require(!header.children.empty(), "it is not FBX, or is damaged");
    metresInUnit *= FbxObject{&m_top.child("GlobalSettings")}.number("UnitScaleFactor", 1);
    isFromBlender = header.child("Creator").text().startsWith("Blender");
    hasSlopesAsBits = !isBinaryFbx(bytes) && version >= 7200;
    // FBX 2020 brought a second length of tick.
    constexpr int olderTicks = 127;
    if (const FbxRecord& ticks = header.child("OtherFlags").child("TCDefinition");
        header.child("FBXHeaderVersion").whole() >= 1004 && !ticks.values.empty() && ticks.whole() != olderTicks) {
        ticksASecond = 141'120'000;
    }

    for (const FbxRecord& record : m_top.child("Objects").children) {
        m_objects[record.whole()] = {&record, templateOf(m_top, record), bareName(record.text(1))};
    }
    m_objects[0] = {&m_top};
    for (const FbxRecord& link : m_top.child("Connections").children) {
        const auto child = m_objects.find(link.whole(1));
        const auto parent = m_objects.find(link.whole(2));
        if (child != m_objects.end() && parent != m_objects.end() && link.text().startsWith('O')) {
            parent->second.children.push_back({&child->second, link.text(3)});
            child->second.parents.push_back({&parent->second, link.text(3)});
        }
    }
}

std::vector<const FbxObject*> FbxDocument::objectsOf(QByteArrayView kind) const {
    std::vector<const FbxObject*> found;
    for (const FbxRecord& record : m_top.child("Objects").children) {
        if (record.name == kind) {
            found.push_back(&m_objects.at(record.whole()));
        }
    }
    return found;
}

} // namespace celsmith
