#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/scene/anatomy.h"
#include "tests/support/characters.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

QString ownerAt(const Shot& shot, glm::vec2 place) {
    const Hit hit = hitAt(*shot.scene, place);
    return materialOf(shot.look.materials(), *shot.scene, *hit.instance, hit.triangle)->id;
}

/// Two cards in one mesh, given in either order.
std::shared_ptr<const Scene> twoCards(float firstX) {
    Mesh mesh = cardMesh();
    mesh.indices.insert(mesh.indices.end(), {4, 5, 6, 4, 6, 7});
    mesh.vertices.append_range(cardMesh().vertices);
    for (size_t i = 0; i < 8; ++i) {
        mesh.vertices[i].position.x += i < 4 ? firstX : -firstX;
    }
    return sceneOf({{mesh}});
}

} // namespace

class PartsTest : public QObject {
    Q_OBJECT

private slots:
    void clickedPartsTakeTheirOwnPresets_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("shapell") << realModel(shapell);
        QTest::newRow("mage") << realModel(mage);
    }

    void clickedPartsTakeTheirOwnPresets() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        Shot shot = characterInParts(model);
        shot.look = must(parseLook(printLook(shot.look, {}), {}));
        for (const PartClick& click : clicksOn(model)) {
            QCOMPARE(ownerAt(shot, click.place), click.preset);
        }
        QCOMPARE(ownerAt(shot, {0.07, 0.86}), "toon");
        QVERIFY(lostParts(shot.look, *shot.scene).isEmpty());
    }

    void pieceSurvivesAReExportOrIsReportedLost() {
        Shot shot(twoCards(1.5));
        assignPart(shot.look, partAt(*shot.scene, hitAt(*shot.scene, {1.4, 0.2}), PartKind::Piece),
                   addMaterialLike(shot.look, "right", "toon"));
        shot.scene = twoCards(-1.55f);
        QCOMPARE(ownerAt(shot, {1.4, 0.2}), "right");
        QCOMPARE(ownerAt(shot, {-1.4, 0.2}), "toon");
        shot.set("model_2.tint=#f00");
        QCOMPARE(shot.render().pixel(250, 135), 0xffff0000);
        QCOMPARE(shot.render().pixel(20, 135), 0xffffffff);
        VERIFY_CONTAINS(lostParts(shot.look, *twoCards(4)).at(0).message, "right names the piece at 1.50");
    }

    void namesSuggestRoles() {
        for (const auto& [name, role] : {std::pair("N00_000_00_FaceBrow_00_FACE", Role::Eyes),
                                         {"HairBack_b.001.L", Role::Hair},
                                         {"前髪", Role::Hair},
                                         {"顔", Role::Face},
                                         {"瞳", Role::Eyes},
                                         {"肌色", Role::Skin},
                                         {"Gold.001", Role::Metal},
                                         {"faceex01", Role::None},
                                         {"Surface", Role::None},
                                         {"Chair", Role::None}}) {
            QVERIFY2(roleNamed(name) == role, name);
        }
    }

    void animeLookFindsShapellsParts() {
        SKIP_WITHOUT(realModel(shapell));
        const Shot shot(must(importModel(realModel(shapell))), "anime");
        QStringList owners;
        for (const PartClick& click : clicksOn(shapell)) {
            owners << ownerAt(shot, click.place);
        }
        QCOMPARE(owners.join(' '), "face eyes eyes skin");
        for (const Instance& instance : shot.scene->instances) {
            const QMap<QString, QString> expected{{"Hair", "hair"}, {"blazer", "cloth"}, {"faceex01", "decal"}};
            const QString owner = materialOf(shot.look.materials(), *shot.scene, instance)->id;
            QCOMPARE(owner, expected.value(shot.scene->materials[instance.mesh->material].name, owner));
        }
        QCOMPARE(shot.scene->objects[size_t(shot.scene->head.bone)].name, "Head");
    }

    void applyingALookKeepsWhatTheArtistAssigned() {
        Shot shot(sceneOf({{cardMesh(), placed({-3, 0, 0}), white, "a"},
                           {cardMesh(), placed({}), white, "b"},
                           {cardMesh(), placed({3, 0, 0}), white, "c"}}));
        assignPart(shot.look, {"a"}, addMaterialLike(shot.look, "face", "toon"));
        assignPart(shot.look, {"b"}, addMaterialLike(shot.look, "metal", "toon"));
        // `cel` has no material for a face, so the way to `anime` leads through one that is only kept.
        applyLookKeepingParts(shot.look, must(findLook("cel")), *shot.scene);
        QCOMPARE(ownerAt(shot, {-3, 0}), ownerAt(shot, {3, 0}));
        applyLookKeepingParts(shot.look, must(findLook("anime")), *shot.scene);
        QCOMPARE(shot.look.find(ownerAt(shot, {-3, 0}))->get<QString>("role"), "face");
        QCOMPARE(shot.look.find(ownerAt(shot, {0, 0}))->get<QString>("role"), "metal");
        QVERIFY(shot.look.find(ownerAt(shot, {3, 0}))->get<bool>("catch_all"));
    }
};

CELSMITH_TEST(PartsTest)
#include "parts_test.moc"
