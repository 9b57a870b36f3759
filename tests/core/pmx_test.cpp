#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/model_setup.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// A material, and the card of ten units square that it is on.
struct PmxCard {
    enum Flags : quint8 { BothSides = 1, HasEdge = 16 };

    QString name = "顔";
    glm::vec4 color{1};
    quint8 flags = 0;
    qint8 texture = -1;
    qint8 sphere = -1;
    quint8 sphereMode = 0;
    qint8 toon = -1;
    bool facesAway = false;
};

class PmxWriter {
public:
    void put(const auto&... values) { (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...); }

    void putText(const QString& text) {
        put(qint32(text.size() * 2));
        bytes.append(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
    }

    QByteArray bytes;
};

/// The cards stand side by side. The morph 笑い lifts the first by five units. Textures 0 and 1 are green and a ramp
/// from white down to red.
QString writePmx(const std::vector<PmxCard>& cards) {
    const auto count = qint32(cards.size());
    PmxWriter file{"PMX "};
    file.put(2.0f, quint8(8), std::array<quint8, 8>{0, 0, 1, 1, 1, 1, 1, 1});
    for (const char* text : {"モデル", "model", "", ""}) {
        file.putText(text);
    }
    file.put(count * 4);
    for (qint32 i = 0; i < count; ++i) {
        for (const glm::vec2 corner : {glm::vec2(-5, -5), {-5, 5}, {5, 5}, {5, -5}}) {
            file.put(glm::vec3(corner.x + 12 * float(i), corner.y, 0),
                     glm::vec3(0, 0, cards[size_t(i)].facesAway ? 1 : -1), glm::vec2(0.5), quint8(0), qint8(0), 1.0f);
        }
    }
    file.put(count * 6);
    for (qint32 i = 0; i < count; ++i) {
        for (const int corner :
             cards[size_t(i)].facesAway ? std::array{0, 2, 1, 0, 3, 2} : std::array{0, 1, 2, 0, 2, 3}) {
            file.put(quint8(i * 4 + corner));
        }
    }
    file.put(qint32(2));
    file.putText("tex\\緑.png");
    file.putText("ramp.png");
    writeScratch("tex/緑.png", encodePng(paintedTexture([](glm::vec2) { return QColor(0, 128, 0); }).image->pixels));
    writeScratch("ramp.png", encodePng(paintedTexture([](glm::vec2 uv) {
                                           return uv.y < 0.5 ? Qt::white : Qt::red;
                                       }).image->pixels));
    file.put(count);
    for (const PmxCard& card : cards) {
        file.putText(card.name);
        file.putText({});
        // The diffuse under MMD's light of 0.6 and this ambient add up to the colour.
        file.put(card.color, glm::vec4(0), glm::vec3(card.color) * 0.4f, card.flags, glm::vec4(1, 0, 0, 1), 1.5f,
                 card.texture, card.sphere, card.sphereMode, quint8(0), card.toon);
        file.putText({});
        file.put(qint32(6));
    }
    file.put(qint32(1));
    file.putText("センター");
    file.putText({});
    file.put(glm::vec3(0), qint8(-1), qint32(0), quint16(0), glm::vec3(0), qint32(1));
    file.putText("笑い");
    file.putText({});
    file.put(quint8(1), quint8(1), qint32(4));
    for (quint8 point = 0; point < 4; ++point) {
        file.put(point, glm::vec3(0, 5, 0));
    }
    return writeScratch("made.pmx", file.bytes);
}

Shot shotOf(const std::vector<PmxCard>& cards) {
    return Shot(must(importModel(writePmx(cards))), "imported").set("key.azimuth=0");
}

} // namespace

class PmxTest : public QObject {
    Q_OBJECT

private slots:
    void namesSizeAndMorphsArrive() {
        const auto scene = must(importModel(writePmx({{"顔"}, {"髪"}, {"スカート"}})));
        QCOMPARE(scene->materials.at(2).name, "スカート");
        QVERIFY(scene->missingTextures.isEmpty());
        QVERIFY(scene->instances.at(0).roleOf(0) == Role::Face && scene->instances.at(1).roleOf(0) == Role::Hair &&
                scene->instances.at(2).roleOf(0) == Role::Cloth);
        COMPARE_PLACE(boundsOf(*scene).size(), 0.8, 0.8, 0);
        COMPARE_PLACE(boundsOf(*scene, 0, 0, {{"笑い", 1}}).centre(), 0, 0.4, 0);
    }

    void sidesAndAlphaAreTheAuthors() {
        const glm::vec4 blue(0, 0, 1, 1);
        QCOMPARE(shotOf({{.color = blue}}).middle(), "#0000ff");
        QCOMPARE(shotOf({{.color = blue, .facesAway = true}}).middle(), "#00ff00");
        QCOMPARE(shotOf({{.color = blue, .flags = PmxCard::BothSides, .facesAway = true}}).middle(), "#0000ff");
        QCOMPARE(shotOf({{.color = {0, 0, 1, 0}}}).middle(), "#00ff00");
    }

    void mapsShowAsInMmd() {
        QCOMPARE(shotOf({{.texture = 0}}).middle(), "#008000");
        QCOMPARE(shotOf({{.sphere = 0, .sphereMode = 1}}).middle(), "#008000");
        QCOMPARE(shotOf({{.color = {1, 0, 0, 1}, .sphere = 0, .sphereMode = 2}}).middle(), "#ff8000");
        Shot ramped = shotOf({{.toon = 1}});
        QCOMPARE(ramped.middle(), "#ffffff");
        QCOMPARE(ramped.set("key.azimuth=180").middle(), "#ff0000");
    }

    void onlyMaterialsWithAnEdgeGetOne() {
        const Look look = shotOf({{"left", glm::vec4(1), PmxCard::HasEdge}, {"right"}}).look;
        QCOMPARE(look.find("left_hull")->get<Color>("color").hex(), "#ff0000");
        QVERIFY(look.find("right_hull") == nullptr);
    }

    void cutFileGivesAMessage() {
        const QByteArray bytes = bytesOf(writePmx({{}}));
        for (qsizetype size = 10; size < bytes.size(); size += 37) {
            VERIFY_CONTAINS(errorOf(importModel(writeScratch("cut.pmx", bytes.left(size)))), "cut short");
        }
    }

    void format1LookKeepsItsSizeAndParts() {
        Look look = must(findLook("basic"));
        look.model = writePmx({{"顔"}, {"髪"}});
        assignPart(look, {"Material#2"}, addMaterialLike(look, "hair", "toon"));
        const QString path =
            writeScratch("old.look.json", printLook(look, scratch({})).replace("\"version\": 2", "\"version\": 1"));
        const Look migrated = must(loadLook(path));
        const auto scene = adjusted(must(importModel(*migrated.model)), migrated);
        COMPARE_PLACE(scene->bounds.size(), 22, 10, 0);
        QVERIFY(lostParts(migrated, *scene).isEmpty());
        must(saveLook(migrated, path));
        QCOMPARE(must(loadLook(path)).setup.get<double>("scale"), 12.5);
    }
};

CELSMITH_TEST(PmxTest)
#include "pmx_test.moc"
