#include "core/compile/compiled_scene.h"
#include "core/look/edit/clipboard.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/mask.h"
#include "core/look/layout.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

using namespace celsmith;

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void deletingANodeClosesTheChain() {
        Look look = must(findLook("cel"));
        removeNodes(look, {"rim", "surface"});
        QVERIFY(look.sources({"surface", "color"}) == std::vector<Socket>({{"bands", "color"}}));
        removeNodes(look, {"toon"});
        QVERIFY(!look.find("bands") && look.materials().empty());
    }

    void duplicateTakesTheGraphButNotTheParts() {
        Look look = must(findLook("basic"));
        QCOMPARE(duplicateNodes(look, {"toon"}), QStringList("toon_2"));
        QCOMPARE(look.find("bands_2")->material, "toon_2");
        QVERIFY(!look.find("toon_2")->get<bool>("catch_all"));
        QCOMPARE(look.materials().size(), 2);
    }

    void renamingKeepsWires() {
        Look look = must(findLook("basic"));
        must(renameNode(look, "toon", "肌"));
        QCOMPARE(look.materials().front()->id, "肌");
        QCOMPARE(look.find("bands")->material, "肌");
        VERIFY_CONTAINS(errorOf(renameNode(look, "key", "bands")), "another node");
        VERIFY_CONTAINS(errorOf(renameNode(look, "key", "a.b")), "letters");
    }

    void everyPresetFitsEveryLook() {
        const auto scene = sceneOf({{cardMesh()}});
        ImageCache images;
        for (const Preset& whole : builtInPresets()) {
            for (const Preset& piece :
                 whole.contents.kind == LookKind::Look ? builtInPresets() : std::vector<Preset>()) {
                Look look = whole.contents;
                applyPreset(look, piece.contents,
                            look.materials().empty() ? addMaterialLike(look, "own", {}) : look.materials().front()->id);
                QCOMPARE(must(compileLook(look, scene, images)).draws().front().instance.object, 0);
            }
        }
    }

    void savedPiecesApplyAsTheyWere() {
        const Look cel = must(findLook("cel"));
        Look look = must(findLook("basic"));
        applyPreset(look, must(extractPreset(cel, LookKind::Outline, "toon")), "toon");
        QVERIFY(look.find("hull")->values == cel.find("hull")->values && !look.find("rim"));
        applyPreset(look, must(extractPreset(cel, LookKind::Rig, {})), {});
        QVERIFY(placeLights(look, {}, {}) == placeLights(cel, {}, {}));
        applyPreset(look, must(extractPreset(cel, LookKind::Material, "toon")), "toon");
        QVERIFY(look.find("rim")->values == cel.find("rim")->values);
    }

    void presetNameCannotLeaveItsFolder() {
        QCOMPARE(QFileInfo(userPresetPath(LookKind::Rig, "../../x")).path(), userPresetFolder() + "/rigs");
    }

    void narrowerPartWinsAndLostPartsAreNamed() {
        const auto scene = sceneOf({{cardMesh(), placed({}), white, "hat"}});
        Look look = must(findLook("basic"));
        assignPart(look, {.material = "hat"}, addMaterialLike(look, "wide", "toon"));
        QCOMPARE(materialOf(look.materials(), *scene, scene->instances[0])->id, "wide");
        assignPart(look, {.object = "hat"}, addMaterialLike(look, "narrow", "toon"));
        QCOMPARE(materialOf(look.materials(), *scene, scene->instances[0])->id, "narrow");
        assignPart(look, {.object = "boot"}, "narrow");
        QVERIFY((lostParts(look, *scene) == QList{Error("narrow names object \"boot\", which this model lacks",
                                                        Error::Kind::ModelDiffers, "narrow")}));
    }

    void materialMadeForAMaskFollowsItsSource() {
        Look look = builtInPreset(LookKind::Look, "basic");
        const QString material = look.find(addMask(look, *sceneOf({{cardMesh()}}), "piece", "mask.png"))->material;
        setNodeValue(look, {"hull", "width"}, 9.0);
        QVERIFY(std::ranges::any_of(look.nodes, [&](const Node& node) {
            return node.material == material && node.is("hull") && node.number("width") == 9;
        }));
    }

    void aPresetOnAPartSparesTheMaterialOfItsRole() {
        Look look = must(findLook("basic"));
        look.find(addMaterialLike(look, "metal", "toon"))->set("role", QString("metal"));
        const QStringList before = nodesIn(look, "metal");
        const Look& flat = builtInPreset(LookKind::Material, "flat");
        QCOMPARE(applyToPart(look, flat, "flat", {"buckle"}, "metal"), "flat");
        QCOMPARE(nodesIn(look, "metal"), before);
        QVERIFY(look.find("flat")->get<Parts>("parts") == Parts{{"buckle"}});
        QCOMPARE(applyToPart(look, flat, "flat", {"buckle"}, "flat"), "flat");
    }

    void aPresetOnAnObjectSparesTheRestOfItsAtlas() {
        Look look = must(findLook("basic"));
        assignPart(look, {"atlas"}, addMaterialLike(look, "glowing", "toon"));
        const QStringList before = nodesIn(look, "glowing");
        const Look& flat = builtInPreset(LookKind::Material, "flat");
        QCOMPARE(applyToPart(look, flat, "flat", {.object = "hat"}, "glowing"), "flat");
        QCOMPARE(nodesIn(look, "glowing"), before);
        QCOMPARE(applyToPart(look, flat, "flat", {.object = "hat"}, "flat"), "flat");
        const Node& above = *look.find("glowing");
        QCOMPARE_GE(look.find("flat")->position.y() - nodePreviewSize, above.position.y() + heightOf(look, above));
    }

    void aPastedCatchAllYieldsOnlyToOneWithinTheSameParts() {
        Look look = must(findLook("basic"));
        Look other = look;
        other.find("toon")->set("within", Parts{{.object = "meadow"}});
        const auto pasteIsCatchAll = [&] {
            const QString id = must(pasteText(look, copyAsText(other, {"toon"}), {}, {})).first();
            return look.find(id)->get<bool>("catch_all");
        };
        QVERIFY(pasteIsCatchAll());
        QVERIFY(!pasteIsCatchAll());
    }
};

CELSMITH_TEST(EditingTest)
#include "editing_test.moc"
