// Key-value coding and observing, on classes compiled with ARC.
#include <objc/runtime.h>

#include "support/witness.h"

@interface Account : NSObject
@property (copy) NSString* owner;
@property (nonatomic) int balance;
@property (nonatomic) double rate;
@property (nonatomic) NSRange span;
@property (nonatomic) Account* parent;
@property (nonatomic) NSMutableArray* entries;
@property (nonatomic) id payload;
@property (nonatomic, weak) id delegate;
@property (nonatomic, copy) void (^action)(void);
@end

@implementation Account {
  id _hidden;
}
@end

@interface Watcher : Witness
@end

@implementation Watcher
- (void)observeValueForKeyPath:(NSString*)path
                      ofObject:(id)object
                        change:(NSDictionary*)change
                       context:(void*)context {
  [self note:[NSString stringWithFormat:@"%@:%@>%@", path, change[NSKeyValueChangeOldKey],
                                        change[NSKeyValueChangeNewKey]]];
}
@end

static Account* account_of(NSString* owner, int balance) {
  Account* account = [Account new];
  [account setValuesForKeysWithDictionary:@{@"owner" : owner, @"balance" : @(balance)}];
  return account;
}

TEST(values_are_boxed_and_unboxed) {
  Account* account = account_of(@"Ada", 7);
  [account setValue:@0.25 forKey:@"rate"];
  [account setValue:[NSValue valueWithRange:NSMakeRange(3, 4)] forKey:@"span"];
  CHECK_EQ(account.balance, 7);
  CHECK(account.rate == 0.25);
  CHECK_EQ(NSMaxRange(account.span), 7);
  CHECK([[account valueForKey:@"rate"] isEqual:@0.25]);
  CHECK_EQ([[account valueForKey:@"span"] rangeValue].length, 4);
  CHECK_RAISES(NSUndefinedKeyException, [account valueForKey:@"missing"]);
}

TEST(paths_and_operators) {
  NSArray* accounts = @[ account_of(@"Ada", 7), account_of(@"Bo", 5) ];
  [accounts[0] setParent:accounts[1]];
  [accounts[0] setValue:@6 forKeyPath:@"parent.balance"];
  CHECK_STR(joined([accounts valueForKey:@"owner"]), "Ada Bo");
  CHECK_EQ([[accounts valueForKeyPath:@"@sum.balance"] intValue], 13);
}

TEST(coded_values_live_as_long_as_their_owner) {
  for (NSString* key in @[ @"payload", @"hidden" ]) {
    __block Account* account = [Account new];
    in_dead_frame(^{
      [account setValue:[Witness new] forKey:key];
    });
    in_dead_frame(^{
      [[account valueForKey:key] note:key];
      account = nil;
    });
    CHECK(!witness_lives());
  }
  CHECK_STR(take_notes(), "payload hidden");
}

TEST(weak_property_is_cleared) {
  Account* account = [Account new];
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) Witness* witness = [Witness new];
    [account setValue:witness forKey:@"delegate"];
    CHECK([account valueForKey:@"delegate"] == witness);
  });
  CHECK(!witness_lives());
  CHECK(![account valueForKey:@"delegate"]);
}

TEST(block_property) {
  Account* account = [Account new];
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [account
        setValue:^{
          [witness note:@"acted"];
        }
          forKey:@"action"];
  });
  in_dead_frame(^{
    account.action();
    account.action = nil;
  });
  CHECK_STR(take_notes(), "acted");
  CHECK(!witness_lives());
}

TEST(getter_replaced_after_use) {
  Account* account = account_of(@"Ada", 7);
  CHECK_EQ([[account valueForKey:@"balance"] intValue], 7);
  Method getter = class_getInstanceMethod(Account.class, @selector(balance));
  IMP original = method_setImplementation(getter, imp_implementationWithBlock(^(id) {
                                            return 99;
                                          }));
  CHECK_EQ([[account valueForKey:@"balance"] intValue], 99);
  method_setImplementation(getter, original);
  CHECK_EQ([[account valueForKey:@"balance"] intValue], 7);
}

// Gives what an observer of `path` is told during `changes`.
static const char* observed(Account* account, NSString* path,
                            __unsafe_unretained void (^changes)(void)) {
  @autoreleasepool {
    Watcher* watcher = [Watcher new];
    [account addObserver:watcher
              forKeyPath:path
                 options:NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew
                 context:NULL];
    changes();
    CHECK(account.class == Account.class);
    [account removeObserver:watcher forKeyPath:path];
  }
  return take_notes();
}

TEST(setters_notify) {
  Account* account = account_of(@"Ada", 7);
  CHECK_STR(observed(account, @"balance",
                     ^{
                       account.balance = 8;
                       [account setValue:@9 forKey:@"balance"];
                     }),
            "balance:7>8 balance:8>9");
  CHECK_STR(observed(account, @"owner",
                     ^{
                       account.owner = @"Bo";
                     }),
            "owner:Ada>Bo");
  CHECK_STR(observed(account, @"rate",
                     ^{
                       account.rate = 0.5;
                     }),
            "rate:0>0.5");
  account.balance = 10;
  CHECK_EQ(note_count(), 0);
}

TEST(path_is_followed) {
  Account* account = account_of(@"Ada", 7);
  account.parent = account_of(@"Bo", 1);
  CHECK_STR(observed(account, @"parent.balance",
                     ^{
                       account.parent.balance = 2;
                     }),
            "parent.balance:1>2");
}

TEST(mutable_proxy_changes_the_array) {
  Account* account = [Account new];
  account.entries = [NSMutableArray arrayWithObject:@"a"];
  [[account mutableArrayValueForKey:@"entries"] addObject:@"b"];
  CHECK_STR(joined(account.entries), "a b");
}

// Observing changes the object's class under its weak references, associations and ARC's ivars.
TEST(observed_object_dies_whole) {
  static char key;
  __block __weak Account* weak_account;
  in_dead_frame(^{
    Account* account = account_of(@"Ada", 7);
    weak_account = account;
    CHECK_STR(observed(account, @"balance",
                       ^{
                         account.payload = [Witness new];
                         objc_setAssociatedObject(account, &key, account.payload,
                                                  OBJC_ASSOCIATION_RETAIN);
                         weak_account.balance = 8;
                       }),
              "balance:7>8");
    CHECK(witness_lives());
  });
  CHECK(!weak_account);
  CHECK(!witness_lives());
}
